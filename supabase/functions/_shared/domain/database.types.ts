// Generated from the migrations by `npm run db:types`. Do not edit.

export type Json = string | number | boolean | null | { [key: string]: Json | undefined } | Json[];

export type Database = {
  public: {
    Tables: {
      account_spend: {
        Row: {
          cost: number;
          month: string;
          user_id: string;
        };
        ComputedFields: never;
        Insert: {
          cost: number;
          month: string;
          user_id: string;
        };
        Update: {
          cost?: number;
          month?: string;
          user_id?: string;
        };
        Relationships: [];
      };
      accounts: {
        Row: {
          announced: boolean;
          created_at: string;
          limit_override: number | null;
          owns_platform_key: boolean;
          password_changed_at: string | null;
          plan_id: string;
          user_id: string;
        };
        ComputedFields: never;
        Insert: {
          announced?: boolean;
          created_at?: string;
          limit_override?: number | null;
          owns_platform_key?: boolean;
          password_changed_at?: string | null;
          plan_id?: string;
          user_id: string;
        };
        Update: {
          announced?: boolean;
          created_at?: string;
          limit_override?: number | null;
          owns_platform_key?: boolean;
          password_changed_at?: string | null;
          plan_id?: string;
          user_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "accounts_plan_id_fkey";
            columns: ["plan_id"];
            isOneToOne: false;
            referencedRelation: "plans";
            referencedColumns: ["id"];
          },
        ];
      };
      activity: {
        Row: {
          created_at: string;
          id: number;
          path: string;
          user_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          id?: never;
          path: string;
          user_id: string;
        };
        Update: {
          created_at?: string;
          id?: never;
          path?: string;
          user_id?: string;
        };
        Relationships: [];
      };
      alerts: {
        Row: {
          attempts: number;
          created_at: string;
          dismissed_at: string | null;
          earlier_mean: number;
          id: string;
          problem: string | null;
          recent_calls: number;
          recent_mean: number;
          saved_prompt_id: string;
          unsent: string[];
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          attempts?: number;
          created_at?: string;
          dismissed_at?: string | null;
          earlier_mean: number;
          id?: string;
          problem?: string | null;
          recent_calls: number;
          recent_mean: number;
          saved_prompt_id: string;
          unsent?: string[];
          version: number;
          workspace_id: string;
        };
        Update: {
          attempts?: number;
          created_at?: string;
          dismissed_at?: string | null;
          earlier_mean?: number;
          id?: string;
          problem?: string | null;
          recent_calls?: number;
          recent_mean?: number;
          saved_prompt_id?: string;
          unsent?: string[];
          version?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "alerts_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      api_tokens: {
        Row: {
          created_at: string;
          encrypted_token: string | null;
          id: string;
          last_used_at: string | null;
          masked_token: string;
          name: string;
          scope: string;
          token_hash: string;
          updated_at: string;
          user_id: string;
          window_ends_at: string;
          window_requests: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          encrypted_token?: string | null;
          id?: string;
          last_used_at?: string | null;
          masked_token: string;
          name: string;
          scope?: string;
          token_hash: string;
          updated_at?: string;
          user_id: string;
          window_ends_at?: string;
          window_requests?: number;
          workspace_id?: string;
        };
        Update: {
          created_at?: string;
          encrypted_token?: string | null;
          id?: string;
          last_used_at?: string | null;
          masked_token?: string;
          name?: string;
          scope?: string;
          token_hash?: string;
          updated_at?: string;
          user_id?: string;
          window_ends_at?: string;
          window_requests?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "api_tokens_workspace_id_user_id_fkey";
            columns: ["workspace_id", "user_id"];
            isOneToOne: false;
            referencedRelation: "workspace_members";
            referencedColumns: ["workspace_id", "user_id"];
          },
        ];
      };
      authors: {
        Row: {
          email: string;
          name: string;
          user_id: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          email: string;
          name: string;
          user_id: string;
          workspace_id: string;
        };
        Update: {
          email?: string;
          name?: string;
          user_id?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "authors_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      call_days: {
        Row: {
          calls: number;
          cost: number;
          day: string;
          errors: number;
          feedback_sum: number;
          latency_ms: number;
          rated: number;
          saved_prompt_id: string;
          score_squares: number;
          score_sum: number;
          scored: number;
          stored: number;
          timed: number;
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          calls?: number;
          cost?: number;
          day: string;
          errors?: number;
          feedback_sum?: number;
          latency_ms?: number;
          rated?: number;
          saved_prompt_id: string;
          score_squares?: number;
          score_sum?: number;
          scored?: number;
          stored?: number;
          timed?: number;
          version: number;
          workspace_id: string;
        };
        Update: {
          calls?: number;
          cost?: number;
          day?: string;
          errors?: number;
          feedback_sum?: number;
          latency_ms?: number;
          rated?: number;
          saved_prompt_id?: string;
          score_squares?: number;
          score_sum?: number;
          scored?: number;
          stored?: number;
          timed?: number;
          version?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "call_days_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      connection_slots: {
        Row: {
          connection: string;
          expires_at: string;
          slots: number;
          worker_id: string;
        };
        ComputedFields: never;
        Insert: {
          connection: string;
          expires_at: string;
          slots: number;
          worker_id: string;
        };
        Update: {
          connection?: string;
          expires_at?: string;
          slots?: number;
          worker_id?: string;
        };
        Relationships: [];
      };
      dataset_rows: {
        Row: {
          created_at: string;
          dataset_id: string;
          generated: boolean;
          id: string;
          position: number;
          updated_at: string;
          variable_values: NonNullable<Json>;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          dataset_id: string;
          generated?: boolean;
          id?: string;
          position?: never;
          updated_at?: string;
          variable_values: NonNullable<Json>;
          workspace_id?: string;
        };
        Update: {
          created_at?: string;
          dataset_id?: string;
          generated?: boolean;
          id?: string;
          position?: never;
          updated_at?: string;
          variable_values?: NonNullable<Json>;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "dataset_rows_workspace_id_dataset_id_fkey";
            columns: ["workspace_id", "dataset_id"];
            isOneToOne: false;
            referencedRelation: "datasets";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      datasets: {
        Row: {
          columns: string[];
          created_at: string;
          description: string;
          id: string;
          name: string;
          row_count: number;
          task_id: string | null;
          updated_at: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          columns?: string[];
          created_at?: string;
          description?: string;
          id?: string;
          name: string;
          row_count?: number;
          task_id?: string | null;
          updated_at?: string;
          workspace_id?: string;
        };
        Update: {
          columns?: string[];
          created_at?: string;
          description?: string;
          id?: string;
          name?: string;
          row_count?: number;
          task_id?: string | null;
          updated_at?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "datasets_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
          {
            foreignKeyName: "datasets_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: true;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      evaluators: {
        Row: {
          created_at: string;
          expected_column: string | null;
          goal: string;
          id: string;
          instructions: string;
          model: string | null;
          name: string;
          options: NonNullable<Json>;
          pass_threshold: number;
          position: number;
          provider: string | null;
          task_id: string;
          type: string;
          updated_at: string;
          weight: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          expected_column?: string | null;
          goal?: string;
          id?: string;
          instructions?: string;
          model?: string | null;
          name: string;
          options?: NonNullable<Json>;
          pass_threshold?: number;
          position?: number;
          provider?: string | null;
          task_id: string;
          type?: string;
          updated_at?: string;
          weight?: number;
          workspace_id?: string;
        };
        Update: {
          created_at?: string;
          expected_column?: string | null;
          goal?: string;
          id?: string;
          instructions?: string;
          model?: string | null;
          name?: string;
          options?: NonNullable<Json>;
          pass_threshold?: number;
          position?: number;
          provider?: string | null;
          task_id?: string;
          type?: string;
          updated_at?: string;
          weight?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "evaluators_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      examples: {
        Row: {
          columns: string[];
          description: string;
          id: string;
          name: string;
          position: number;
          samples: NonNullable<Json>;
          task: NonNullable<Json>;
          variants: NonNullable<Json>;
        };
        ComputedFields: never;
        Insert: {
          columns: string[];
          description: string;
          id: string;
          name: string;
          position: number;
          samples: NonNullable<Json>;
          task: NonNullable<Json>;
          variants: NonNullable<Json>;
        };
        Update: {
          columns?: string[];
          description?: string;
          id?: string;
          name?: string;
          position?: number;
          samples?: NonNullable<Json>;
          task?: NonNullable<Json>;
          variants?: NonNullable<Json>;
        };
        Relationships: [];
      };
      experiment_users: {
        Row: {
          experiment_id: string;
          subject: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          experiment_id: string;
          subject: string;
          workspace_id: string;
        };
        Update: {
          experiment_id?: string;
          subject?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "experiment_users_workspace_id_experiment_id_fkey";
            columns: ["workspace_id", "experiment_id"];
            isOneToOne: false;
            referencedRelation: "experiments";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      experiments: {
        Row: {
          calls: number[];
          created_at: string;
          id: string;
          metric: string;
          saved_prompt_id: string;
          stopped_at: string | null;
          tally: Json | null;
          versions: number[];
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          calls: number[];
          created_at?: string;
          id?: string;
          metric: string;
          saved_prompt_id: string;
          stopped_at?: string | null;
          tally?: Json | null;
          versions: number[];
          workspace_id: string;
        };
        Update: {
          calls?: number[];
          created_at?: string;
          id?: string;
          metric?: string;
          saved_prompt_id?: string;
          stopped_at?: string | null;
          tally?: Json | null;
          versions?: number[];
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "experiments_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      files: {
        Row: {
          bytes: number;
          checked_at: string;
          created_at: string;
          data: string;
          hash: string;
          height: number;
          pages: number;
          text_bytes: number;
          type: string;
          unused_since: string | null;
          width: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          bytes: number;
          checked_at?: string;
          created_at?: string;
          data: string;
          hash: string;
          height: number;
          pages: number;
          text_bytes: number;
          type: string;
          unused_since?: string | null;
          width: number;
          workspace_id: string;
        };
        Update: {
          bytes?: number;
          checked_at?: string;
          created_at?: string;
          data?: string;
          hash?: string;
          height?: number;
          pages?: number;
          text_bytes?: number;
          type?: string;
          unused_since?: string | null;
          width?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "files_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      grades: {
        Row: {
          blind_passed: boolean | null;
          created_at: string;
          drawn: boolean;
          graded_by: string;
          kpi: string;
          passed: boolean;
          result_id: string;
          run_id: string;
          taught_at: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          blind_passed?: boolean | null;
          created_at?: string;
          drawn?: boolean;
          graded_by?: string;
          kpi: string;
          passed: boolean;
          result_id: string;
          run_id: string;
          taught_at?: string | null;
          workspace_id: string;
        };
        Update: {
          blind_passed?: boolean | null;
          created_at?: string;
          drawn?: boolean;
          graded_by?: string;
          kpi?: string;
          passed?: boolean;
          result_id?: string;
          run_id?: string;
          taught_at?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "grades_workspace_id_result_id_fkey";
            columns: ["workspace_id", "result_id"];
            isOneToOne: false;
            referencedRelation: "results";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      import_chunks: {
        Row: {
          created_at: string;
          dataset_id: string;
          import_id: string;
          keys: string[] | null;
          of_copy: boolean;
          positions: unknown;
          row_count: number;
          rows: Json | null;
          start: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          dataset_id: string;
          import_id: string;
          keys?: string[] | null;
          of_copy?: boolean;
          positions?: unknown;
          row_count: number;
          rows?: Json | null;
          start: number;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          dataset_id?: string;
          import_id?: string;
          keys?: string[] | null;
          of_copy?: boolean;
          positions?: unknown;
          row_count?: number;
          rows?: Json | null;
          start?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "import_chunks_workspace_id_dataset_id_fkey";
            columns: ["workspace_id", "dataset_id"];
            isOneToOne: false;
            referencedRelation: "datasets";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      imported_results: {
        Row: {
          commented_by: string | null;
          comments: string;
          config_id: string;
          cost: number | null;
          created_at: string;
          id: string;
          latency_ms: number | null;
          output: string;
          prompt: string | null;
          row_id: string;
          run_id: string;
          scores: NonNullable<Json>;
          stop_reason: string | null;
          updated_at: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          commented_by?: string | null;
          comments: string;
          config_id: string;
          cost?: number | null;
          created_at?: string;
          id?: string;
          latency_ms?: number | null;
          output: string;
          prompt?: string | null;
          row_id: string;
          run_id: string;
          scores: NonNullable<Json>;
          stop_reason?: string | null;
          updated_at?: string;
          workspace_id: string;
        };
        Update: {
          commented_by?: string | null;
          comments?: string;
          config_id?: string;
          cost?: number | null;
          created_at?: string;
          id?: string;
          latency_ms?: number | null;
          output?: string;
          prompt?: string | null;
          row_id?: string;
          run_id?: string;
          scores?: NonNullable<Json>;
          stop_reason?: string | null;
          updated_at?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "imported_results_workspace_id_config_id_fkey";
            columns: ["workspace_id", "config_id"];
            isOneToOne: false;
            referencedRelation: "run_configs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "imported_results_workspace_id_row_id_fkey";
            columns: ["workspace_id", "row_id"];
            isOneToOne: false;
            referencedRelation: "run_rows";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      improvements: {
        Row: {
          cases: number;
          config_id: string;
          created_at: string;
          run_id: string;
          simulated: boolean;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          cases: number;
          config_id: string;
          created_at?: string;
          run_id: string;
          simulated: boolean;
          workspace_id: string;
        };
        Update: {
          cases?: number;
          config_id?: string;
          created_at?: string;
          run_id?: string;
          simulated?: boolean;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "improvements_workspace_id_config_id_fkey";
            columns: ["workspace_id", "config_id"];
            isOneToOne: false;
            referencedRelation: "run_configs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "improvements_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      invitations: {
        Row: {
          accepted_by: string | null;
          created_at: string;
          email: string;
          expires_at: string;
          id: string;
          invited_by: string;
          role: string;
          token: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          accepted_by?: string | null;
          created_at?: string;
          email: string;
          expires_at?: string;
          id?: string;
          invited_by: string;
          role: string;
          token?: string;
          workspace_id: string;
        };
        Update: {
          accepted_by?: string | null;
          created_at?: string;
          email?: string;
          expires_at?: string;
          id?: string;
          invited_by?: string;
          role?: string;
          token?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "invitations_workspace_id_accepted_by_fkey";
            columns: ["workspace_id", "accepted_by"];
            isOneToOne: false;
            referencedRelation: "workspace_members";
            referencedColumns: ["workspace_id", "user_id"];
          },
          {
            foreignKeyName: "invitations_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      jobs: {
        Row: {
          attempts: number;
          available_at: string;
          call_key: string | null;
          config_id: string;
          evaluator_id: string | null;
          file_load: number;
          id: number;
          input_bound: number;
          leased: boolean;
          model: string;
          output_bound: number;
          progress: Json | null;
          provider: string;
          reask_cost: number | null;
          reask_problem: string | null;
          repeat: number;
          result_id: string | null;
          rival_id: string | null;
          row_id: string;
          row_position: number;
          run_id: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          attempts?: number;
          available_at?: string;
          call_key?: string | null;
          config_id: string;
          evaluator_id?: string | null;
          file_load?: number;
          id?: never;
          input_bound: number;
          leased?: boolean;
          model: string;
          output_bound: number;
          progress?: Json | null;
          provider: string;
          reask_cost?: number | null;
          reask_problem?: string | null;
          repeat: number;
          result_id?: string | null;
          rival_id?: string | null;
          row_id: string;
          row_position: number;
          run_id: string;
          workspace_id: string;
        };
        Update: {
          attempts?: number;
          available_at?: string;
          call_key?: string | null;
          config_id?: string;
          evaluator_id?: string | null;
          file_load?: number;
          id?: never;
          input_bound?: number;
          leased?: boolean;
          model?: string;
          output_bound?: number;
          progress?: Json | null;
          provider?: string;
          reask_cost?: number | null;
          reask_problem?: string | null;
          repeat?: number;
          result_id?: string | null;
          rival_id?: string | null;
          row_id?: string;
          row_position?: number;
          run_id?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "jobs_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      leases: {
        Row: {
          connection: string;
          expires_at: string;
          for_task: string | null;
          for_workspace: string | null;
          id: string;
          job_id: number | null;
          model: string;
          payer: string;
          provider: string;
          purpose: string;
          reserved: number | null;
          run_id: string | null;
          taken_at: string;
          user_id: string | null;
          worker_id: string | null;
        };
        ComputedFields: never;
        Insert: {
          connection: string;
          expires_at: string;
          for_task?: string | null;
          for_workspace?: string | null;
          id?: string;
          job_id?: number | null;
          model: string;
          payer: string;
          provider: string;
          purpose: string;
          reserved?: number | null;
          run_id?: string | null;
          taken_at?: string;
          user_id?: string | null;
          worker_id?: string | null;
        };
        Update: {
          connection?: string;
          expires_at?: string;
          for_task?: string | null;
          for_workspace?: string | null;
          id?: string;
          job_id?: number | null;
          model?: string;
          payer?: string;
          provider?: string;
          purpose?: string;
          reserved?: number | null;
          run_id?: string | null;
          taken_at?: string;
          user_id?: string | null;
          worker_id?: string | null;
        };
        Relationships: [];
      };
      listed_prices: {
        Row: {
          cache_write: number | null;
          cached_input: number | null;
          effective_from: string;
          input: number;
          long_context_above: number | null;
          long_input_factor: number;
          long_output_factor: number;
          model: string;
          output: number;
          provider: string;
        };
        ComputedFields: never;
        Insert: {
          cache_write?: number | null;
          cached_input?: number | null;
          effective_from?: string;
          input: number;
          long_context_above?: number | null;
          long_input_factor?: number;
          long_output_factor?: number;
          model: string;
          output: number;
          provider: string;
        };
        Update: {
          cache_write?: number | null;
          cached_input?: number | null;
          effective_from?: string;
          input?: number;
          long_context_above?: number | null;
          long_input_factor?: number;
          long_output_factor?: number;
          model?: string;
          output?: number;
          provider?: string;
        };
        Relationships: [];
      };
      model_prices: {
        Row: {
          cache_write: number | null;
          cached_input: number | null;
          effective_from: string;
          input: number;
          long_context_above: number | null;
          long_input_factor: number;
          long_output_factor: number;
          model: string;
          output: number;
          provider: string;
        };
        ComputedFields: never;
        Insert: {
          cache_write?: number | null;
          cached_input?: number | null;
          effective_from?: string;
          input: number;
          long_context_above?: number | null;
          long_input_factor?: number;
          long_output_factor?: number;
          model: string;
          output: number;
          provider: string;
        };
        Update: {
          cache_write?: number | null;
          cached_input?: number | null;
          effective_from?: string;
          input?: number;
          long_context_above?: number | null;
          long_input_factor?: number;
          long_output_factor?: number;
          model?: string;
          output?: number;
          provider?: string;
        };
        Relationships: [
          {
            foreignKeyName: "model_prices_provider_model_fkey";
            columns: ["provider", "model"];
            isOneToOne: false;
            referencedRelation: "models";
            referencedColumns: ["provider", "id"];
          },
        ];
      };
      models: {
        Row: {
          id: string;
          max_output_tokens: number | null;
          name: string;
          provider: string;
          reasoning_efforts: string[];
          shutdown_date: string | null;
          successor: string | null;
          takes_penalties: boolean;
          takes_sampling: string;
          takes_seed: boolean;
          takes_stop: boolean;
          takes_tools: string;
        };
        ComputedFields: never;
        Insert: {
          id: string;
          max_output_tokens?: number | null;
          name: string;
          provider: string;
          reasoning_efforts?: string[];
          shutdown_date?: string | null;
          successor?: string | null;
          takes_penalties?: boolean;
          takes_sampling?: string;
          takes_seed?: boolean;
          takes_stop?: boolean;
          takes_tools?: string;
        };
        Update: {
          id?: string;
          max_output_tokens?: number | null;
          name?: string;
          provider?: string;
          reasoning_efforts?: string[];
          shutdown_date?: string | null;
          successor?: string | null;
          takes_penalties?: boolean;
          takes_sampling?: string;
          takes_seed?: boolean;
          takes_stop?: boolean;
          takes_tools?: string;
        };
        Relationships: [];
      };
      monitors: {
        Row: {
          day: string | null;
          kpis: NonNullable<Json>;
          max_cost_per_day: number | null;
          paid_by: string | null;
          problem: string | null;
          sample_rate: number;
          saved_prompt_id: string;
          spent: number;
          watch: Json | null;
          webhook_url: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          day?: string | null;
          kpis: NonNullable<Json>;
          max_cost_per_day?: number | null;
          paid_by?: string | null;
          problem?: string | null;
          sample_rate: number;
          saved_prompt_id: string;
          spent?: number;
          watch?: Json | null;
          webhook_url?: string | null;
          workspace_id: string;
        };
        Update: {
          day?: string | null;
          kpis?: NonNullable<Json>;
          max_cost_per_day?: number | null;
          paid_by?: string | null;
          problem?: string | null;
          sample_rate?: number;
          saved_prompt_id?: string;
          spent?: number;
          watch?: Json | null;
          webhook_url?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "monitors_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      optimizations: {
        Row: {
          attempts: number;
          created_at: string;
          earlier_tests: number;
          id: string;
          is_testing: boolean;
          lease: string | null;
          leased_until: string | null;
          max_calls: number | null;
          max_cost: number | null;
          outcome: Json | null;
          plan: NonNullable<Json>;
          reason: string | null;
          run_id: string;
          search: Json | null;
          split: NonNullable<Json>;
          started_by: string | null;
          status: string;
          task_id: string;
          test_keys: string[];
          test_run_id: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          attempts?: number;
          created_at?: string;
          earlier_tests: number;
          id?: string;
          is_testing?: boolean;
          lease?: string | null;
          leased_until?: string | null;
          max_calls?: number | null;
          max_cost?: number | null;
          outcome?: Json | null;
          plan: NonNullable<Json>;
          reason?: string | null;
          run_id: string;
          search?: Json | null;
          split: NonNullable<Json>;
          started_by?: string | null;
          status?: string;
          task_id: string;
          test_keys: string[];
          test_run_id?: string | null;
          workspace_id: string;
        };
        Update: {
          attempts?: number;
          created_at?: string;
          earlier_tests?: number;
          id?: string;
          is_testing?: boolean;
          lease?: string | null;
          leased_until?: string | null;
          max_calls?: number | null;
          max_cost?: number | null;
          outcome?: Json | null;
          plan?: NonNullable<Json>;
          reason?: string | null;
          run_id?: string;
          search?: Json | null;
          split?: NonNullable<Json>;
          started_by?: string | null;
          status?: string;
          task_id?: string;
          test_keys?: string[];
          test_run_id?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "optimizations_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "optimizations_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "optimizations_workspace_id_test_run_id_fkey";
            columns: ["workspace_id", "test_run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      pair_grades: {
        Row: {
          created_at: string;
          graded_by: string;
          high_id: string;
          kpi: string;
          low_id: string;
          run_id: string;
          winner_id: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          graded_by?: string;
          high_id: string;
          kpi: string;
          low_id: string;
          run_id: string;
          winner_id?: string | null;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          graded_by?: string;
          high_id?: string;
          kpi?: string;
          low_id?: string;
          run_id?: string;
          winner_id?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "pair_grades_workspace_id_high_id_fkey";
            columns: ["workspace_id", "high_id"];
            isOneToOne: false;
            referencedRelation: "results";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "pair_grades_workspace_id_low_id_fkey";
            columns: ["workspace_id", "low_id"];
            isOneToOne: false;
            referencedRelation: "results";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      pair_verdicts: {
        Row: {
          call_key: string | null;
          cost: number | null;
          error: string | null;
          evaluator_id: string;
          first_id: string;
          latency_ms: number | null;
          reason: string | null;
          reused: boolean;
          run_id: string;
          second_id: string;
          winner: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          call_key?: string | null;
          cost?: number | null;
          error?: string | null;
          evaluator_id: string;
          first_id: string;
          latency_ms?: number | null;
          reason?: string | null;
          reused?: boolean;
          run_id: string;
          second_id: string;
          winner?: string | null;
          workspace_id: string;
        };
        Update: {
          call_key?: string | null;
          cost?: number | null;
          error?: string | null;
          evaluator_id?: string;
          first_id?: string;
          latency_ms?: number | null;
          reason?: string | null;
          reused?: boolean;
          run_id?: string;
          second_id?: string;
          winner?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "pair_verdicts_workspace_id_evaluator_id_fkey";
            columns: ["workspace_id", "evaluator_id"];
            isOneToOne: false;
            referencedRelation: "run_evaluators";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "pair_verdicts_workspace_id_first_id_fkey";
            columns: ["workspace_id", "first_id"];
            isOneToOne: false;
            referencedRelation: "results";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "pair_verdicts_workspace_id_second_id_fkey";
            columns: ["workspace_id", "second_id"];
            isOneToOne: false;
            referencedRelation: "results";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      plans: {
        Row: {
          id: string;
          monthly_limit: number;
          next_plan_id: string | null;
        };
        ComputedFields: never;
        Insert: {
          id: string;
          monthly_limit: number;
          next_plan_id?: string | null;
        };
        Update: {
          id?: string;
          monthly_limit?: number;
          next_plan_id?: string | null;
        };
        Relationships: [
          {
            foreignKeyName: "plans_next_plan_id_fkey";
            columns: ["next_plan_id"];
            isOneToOne: false;
            referencedRelation: "plans";
            referencedColumns: ["id"];
          },
        ];
      };
      platform_settings: {
        Row: {
          invite_only: boolean;
          link_misses: number;
          link_misses_until: string;
          monthly_cap: number;
          singleton: boolean;
        };
        ComputedFields: never;
        Insert: {
          invite_only?: boolean;
          link_misses?: number;
          link_misses_until?: string;
          monthly_cap?: number;
          singleton?: boolean;
        };
        Update: {
          invite_only?: boolean;
          link_misses?: number;
          link_misses_until?: string;
          monthly_cap?: number;
          singleton?: boolean;
        };
        Relationships: [];
      };
      platform_spend: {
        Row: {
          cost: number;
          month: string;
        };
        ComputedFields: never;
        Insert: {
          cost: number;
          month: string;
        };
        Update: {
          cost?: number;
          month?: string;
        };
        Relationships: [];
      };
      prompt_calls: {
        Row: {
          comment: string | null;
          correction: string | null;
          cost: number | null;
          created_at: string;
          error: string | null;
          experiment_id: string | null;
          feedback_score: number | null;
          id: string;
          latency_ms: number | null;
          output: string | null;
          saved_prompt_id: string;
          score: number | null;
          scores: Json | null;
          simulated: boolean;
          stop_reason: string | null;
          subject: string | null;
          thinking: string | null;
          variable_values: Json | null;
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          comment?: string | null;
          correction?: string | null;
          cost?: number | null;
          created_at?: string;
          error?: string | null;
          experiment_id?: string | null;
          feedback_score?: number | null;
          id?: string;
          latency_ms?: number | null;
          output?: string | null;
          saved_prompt_id: string;
          score?: number | null;
          scores?: Json | null;
          simulated?: boolean;
          stop_reason?: string | null;
          subject?: string | null;
          thinking?: string | null;
          variable_values?: Json | null;
          version: number;
          workspace_id: string;
        };
        Update: {
          comment?: string | null;
          correction?: string | null;
          cost?: number | null;
          created_at?: string;
          error?: string | null;
          experiment_id?: string | null;
          feedback_score?: number | null;
          id?: string;
          latency_ms?: number | null;
          output?: string | null;
          saved_prompt_id?: string;
          score?: number | null;
          scores?: Json | null;
          simulated?: boolean;
          stop_reason?: string | null;
          subject?: string | null;
          thinking?: string | null;
          variable_values?: Json | null;
          version?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "prompt_calls_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      provider_connections: {
        Row: {
          anthropic_workspace: string;
          base_url: string;
          concurrency: number;
          created_at: string;
          dialect: string;
          enabled: boolean;
          encrypted_key: string | null;
          id: string;
          key_hint: string;
          models: NonNullable<Json>;
          name: string;
          provider: string;
          updated_at: string;
          user_id: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          anthropic_workspace?: string;
          base_url: string;
          concurrency?: number;
          created_at?: string;
          dialect: string;
          enabled?: boolean;
          encrypted_key?: string | null;
          id?: string;
          key_hint: string;
          models?: NonNullable<Json>;
          name: string;
          provider: string;
          updated_at?: string;
          user_id?: string | null;
          workspace_id?: string;
        };
        Update: {
          anthropic_workspace?: string;
          base_url?: string;
          concurrency?: number;
          created_at?: string;
          dialect?: string;
          enabled?: boolean;
          encrypted_key?: string | null;
          id?: string;
          key_hint?: string;
          models?: NonNullable<Json>;
          name?: string;
          provider?: string;
          updated_at?: string;
          user_id?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "provider_connections_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      quoted_prices: {
        Row: {
          cache_write: number | null;
          cached_input: number | null;
          connection: string;
          connection_id: string | null;
          input: number | null;
          model: string;
          output: number | null;
        };
        ComputedFields: never;
        Insert: {
          cache_write?: number | null;
          cached_input?: number | null;
          connection: string;
          connection_id?: string | null;
          input?: number | null;
          model: string;
          output?: number | null;
        };
        Update: {
          cache_write?: number | null;
          cached_input?: number | null;
          connection?: string;
          connection_id?: string | null;
          input?: number | null;
          model?: string;
          output?: number | null;
        };
        Relationships: [
          {
            foreignKeyName: "quoted_prices_connection_id_fkey";
            columns: ["connection_id"];
            isOneToOne: false;
            referencedRelation: "provider_connections";
            referencedColumns: ["id"];
          },
        ];
      };
      results: {
        Row: {
          call_key: string | null;
          commented_by: string | null;
          comments: string;
          config_id: string;
          context: string | null;
          cost: number | null;
          created_at: string;
          error: string | null;
          id: string;
          input_tokens: number | null;
          latency_ms: number | null;
          original_cost: number | null;
          output: string | null;
          output_tokens: number | null;
          reasoning_tokens: number | null;
          repeat: number;
          reused: boolean;
          row_id: string;
          run_id: string;
          score: number | null;
          sent: Json | null;
          simulated: boolean;
          steps: Json | null;
          stop_reason: string | null;
          thinking: string | null;
          updated_at: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          call_key?: string | null;
          commented_by?: string | null;
          comments?: string;
          config_id: string;
          context?: string | null;
          cost?: number | null;
          created_at?: string;
          error?: string | null;
          id?: string;
          input_tokens?: number | null;
          latency_ms?: number | null;
          original_cost?: number | null;
          output?: string | null;
          output_tokens?: number | null;
          reasoning_tokens?: number | null;
          repeat: number;
          reused?: boolean;
          row_id: string;
          run_id: string;
          score?: number | null;
          sent?: Json | null;
          simulated?: boolean;
          steps?: Json | null;
          stop_reason?: string | null;
          thinking?: string | null;
          updated_at?: string;
          workspace_id: string;
        };
        Update: {
          call_key?: string | null;
          commented_by?: string | null;
          comments?: string;
          config_id?: string;
          context?: string | null;
          cost?: number | null;
          created_at?: string;
          error?: string | null;
          id?: string;
          input_tokens?: number | null;
          latency_ms?: number | null;
          original_cost?: number | null;
          output?: string | null;
          output_tokens?: number | null;
          reasoning_tokens?: number | null;
          repeat?: number;
          reused?: boolean;
          row_id?: string;
          run_id?: string;
          score?: number | null;
          sent?: Json | null;
          simulated?: boolean;
          steps?: Json | null;
          stop_reason?: string | null;
          thinking?: string | null;
          updated_at?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "results_workspace_id_config_id_fkey";
            columns: ["workspace_id", "config_id"];
            isOneToOne: false;
            referencedRelation: "run_configs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "results_workspace_id_row_id_fkey";
            columns: ["workspace_id", "row_id"];
            isOneToOne: false;
            referencedRelation: "run_rows";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_comparisons: {
        Row: {
          key: string;
          run_id: string;
          sums: NonNullable<Json>;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          key: string;
          run_id: string;
          sums: NonNullable<Json>;
          workspace_id: string;
        };
        Update: {
          key?: string;
          run_id?: string;
          sums?: NonNullable<Json>;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_comparisons_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: true;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_configs: {
        Row: {
          beaten_by: string | null;
          call_key: string;
          dropped_at_row: number | null;
          generation_spent: number | null;
          id: string;
          judging_spent: number | null;
          label: string;
          model: string;
          parameters: NonNullable<Json>;
          position: number;
          prompt_id: string;
          provider: string;
          row_limit: number | null;
          run_id: string;
          temperature: number | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          beaten_by?: string | null;
          call_key: string;
          dropped_at_row?: number | null;
          generation_spent?: number | null;
          id?: string;
          judging_spent?: number | null;
          label: string;
          model: string;
          parameters: NonNullable<Json>;
          position: number;
          prompt_id: string;
          provider: string;
          row_limit?: number | null;
          run_id: string;
          temperature?: number | null;
          workspace_id: string;
        };
        Update: {
          beaten_by?: string | null;
          call_key?: string;
          dropped_at_row?: number | null;
          generation_spent?: number | null;
          id?: string;
          judging_spent?: number | null;
          label?: string;
          model?: string;
          parameters?: NonNullable<Json>;
          position?: number;
          prompt_id?: string;
          provider?: string;
          row_limit?: number | null;
          run_id?: string;
          temperature?: number | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_configs_workspace_id_prompt_id_fkey";
            columns: ["workspace_id", "prompt_id"];
            isOneToOne: false;
            referencedRelation: "run_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "run_configs_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_copies: {
        Row: {
          created_at: string;
          dataset_version: string;
          id: string;
          positions: number[];
          run_id: string;
          source_positions: number[] | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          dataset_version: string;
          id: string;
          positions: number[];
          run_id: string;
          source_positions?: number[] | null;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          dataset_version?: string;
          id?: string;
          positions?: number[];
          run_id?: string;
          source_positions?: number[] | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_copies_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: true;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_evaluators: {
        Row: {
          call_key: string;
          created_at: string;
          expected_column: string | null;
          goal: string;
          id: string;
          instructions: string;
          kpi: string;
          model: string | null;
          name: string;
          options: NonNullable<Json>;
          outdated: boolean;
          parameters: Json | null;
          pass_threshold: number;
          position: number;
          provider: string | null;
          replaces: string | null;
          retired_at: string | null;
          run_id: string;
          source_id: string | null;
          type: string;
          variables: string[];
          weight: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          call_key: string;
          created_at?: string;
          expected_column?: string | null;
          goal: string;
          id?: string;
          instructions: string;
          kpi?: string;
          model?: string | null;
          name: string;
          options: NonNullable<Json>;
          outdated?: boolean;
          parameters?: Json | null;
          pass_threshold: number;
          position: number;
          provider?: string | null;
          replaces?: string | null;
          retired_at?: string | null;
          run_id: string;
          source_id?: string | null;
          type: string;
          variables?: string[];
          weight: number;
          workspace_id: string;
        };
        Update: {
          call_key?: string;
          created_at?: string;
          expected_column?: string | null;
          goal?: string;
          id?: string;
          instructions?: string;
          kpi?: string;
          model?: string | null;
          name?: string;
          options?: NonNullable<Json>;
          outdated?: boolean;
          parameters?: Json | null;
          pass_threshold?: number;
          position?: number;
          provider?: string | null;
          replaces?: string | null;
          retired_at?: string | null;
          run_id?: string;
          source_id?: string | null;
          type?: string;
          variables?: string[];
          weight?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_evaluators_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_prompts: {
        Row: {
          code_version: string | null;
          earlier_commit: string | null;
          id: string;
          label: string;
          messages: NonNullable<Json>;
          model: string;
          parameters: NonNullable<Json>;
          position: number;
          provider: string;
          response_format: string;
          response_schema: string;
          reuse: boolean | null;
          run_id: string;
          size_bytes: number;
          takes_files: boolean;
          tools: NonNullable<Json>;
          variable_types: Json | null;
          variables: string[];
          variant_id: string | null;
          version: number | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          code_version?: string | null;
          earlier_commit?: string | null;
          id?: string;
          label: string;
          messages: NonNullable<Json>;
          model: string;
          parameters: NonNullable<Json>;
          position: number;
          provider: string;
          response_format: string;
          response_schema: string;
          reuse?: boolean | null;
          run_id: string;
          size_bytes?: never;
          takes_files?: never;
          tools: NonNullable<Json>;
          variable_types?: Json | null;
          variables?: string[];
          variant_id?: string | null;
          version?: number | null;
          workspace_id: string;
        };
        Update: {
          code_version?: string | null;
          earlier_commit?: string | null;
          id?: string;
          label?: string;
          messages?: NonNullable<Json>;
          model?: string;
          parameters?: NonNullable<Json>;
          position?: number;
          provider?: string;
          response_format?: string;
          response_schema?: string;
          reuse?: boolean | null;
          run_id?: string;
          size_bytes?: never;
          takes_files?: never;
          tools?: NonNullable<Json>;
          variable_types?: Json | null;
          variables?: string[];
          variant_id?: string | null;
          version?: number | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_prompts_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "run_prompts_workspace_id_variant_id_fkey";
            columns: ["workspace_id", "variant_id"];
            isOneToOne: false;
            referencedRelation: "variants";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_rows: {
        Row: {
          added: boolean;
          created_at: string;
          id: string;
          position: number;
          run_id: string;
          size_bytes: number;
          source_position: number | null;
          source_row_id: string | null;
          updated_at: string;
          variable_values: NonNullable<Json>;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          added?: boolean;
          created_at?: string;
          id?: string;
          position: number;
          run_id: string;
          size_bytes?: never;
          source_position?: number | null;
          source_row_id?: string | null;
          updated_at?: string;
          variable_values: NonNullable<Json>;
          workspace_id: string;
        };
        Update: {
          added?: boolean;
          created_at?: string;
          id?: string;
          position?: number;
          run_id?: string;
          size_bytes?: never;
          source_position?: number | null;
          source_row_id?: string | null;
          updated_at?: string;
          variable_values?: NonNullable<Json>;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_rows_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      run_shares: {
        Row: {
          created_at: string;
          created_by: string | null;
          run_id: string;
          token: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          created_by?: string | null;
          run_id: string;
          token?: string;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          created_by?: string | null;
          run_id?: string;
          token?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "run_shares_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: true;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      runs: {
        Row: {
          baseline_position: number | null;
          by_row: boolean;
          columns: string[];
          created_at: string;
          created_by: string | null;
          dataset_id: string | null;
          description: string;
          earlier_scoring: Json | null;
          early_stop: boolean;
          errors: number;
          evidence: Json | null;
          finished: boolean;
          finished_at: string | null;
          finished_calls: number;
          grid: NonNullable<Json>;
          id: string;
          is_search: boolean;
          looked_rows: number | null;
          made_calls: number;
          margin: number | null;
          max_calls: number | null;
          max_cost: number | null;
          name: string;
          number: number;
          open_rows: number | null;
          pause_code: string | null;
          pause_reason: string | null;
          providers: string[];
          queued_rows: number;
          repeats: number;
          reuse: boolean;
          row_count: number;
          runner_until: string | null;
          scoring_key: string | null;
          simulated: boolean;
          source: Json | null;
          spent: number;
          started_by: string | null;
          status: string;
          summary: Json | null;
          task_id: string;
          total_calls: number;
          updated_at: string;
          warnings: string[];
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          baseline_position?: number | null;
          by_row?: boolean;
          columns?: string[];
          created_at?: string;
          created_by?: string | null;
          dataset_id?: string | null;
          description?: string;
          earlier_scoring?: Json | null;
          early_stop?: boolean;
          errors?: number;
          evidence?: Json | null;
          finished?: never;
          finished_at?: string | null;
          finished_calls?: number;
          grid?: NonNullable<Json>;
          id?: string;
          is_search?: boolean;
          looked_rows?: number | null;
          made_calls?: number;
          margin?: number | null;
          max_calls?: number | null;
          max_cost?: number | null;
          name: string;
          number?: number;
          open_rows?: number | null;
          pause_code?: string | null;
          pause_reason?: string | null;
          providers?: string[];
          queued_rows?: number;
          repeats?: number;
          reuse?: boolean;
          row_count?: number;
          runner_until?: string | null;
          scoring_key?: string | null;
          simulated?: boolean;
          source?: Json | null;
          spent?: number;
          started_by?: string | null;
          status?: string;
          summary?: Json | null;
          task_id: string;
          total_calls?: number;
          updated_at?: string;
          warnings?: string[];
          workspace_id: string;
        };
        Update: {
          baseline_position?: number | null;
          by_row?: boolean;
          columns?: string[];
          created_at?: string;
          created_by?: string | null;
          dataset_id?: string | null;
          description?: string;
          earlier_scoring?: Json | null;
          early_stop?: boolean;
          errors?: number;
          evidence?: Json | null;
          finished?: never;
          finished_at?: string | null;
          finished_calls?: number;
          grid?: NonNullable<Json>;
          id?: string;
          is_search?: boolean;
          looked_rows?: number | null;
          made_calls?: number;
          margin?: number | null;
          max_calls?: number | null;
          max_cost?: number | null;
          name?: string;
          number?: number;
          open_rows?: number | null;
          pause_code?: string | null;
          pause_reason?: string | null;
          providers?: string[];
          queued_rows?: number;
          repeats?: number;
          reuse?: boolean;
          row_count?: number;
          runner_until?: string | null;
          scoring_key?: string | null;
          simulated?: boolean;
          source?: Json | null;
          spent?: number;
          started_by?: string | null;
          status?: string;
          summary?: Json | null;
          task_id?: string;
          total_calls?: number;
          updated_at?: string;
          warnings?: string[];
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "runs_workspace_id_dataset_id_fkey";
            columns: ["workspace_id", "dataset_id"];
            isOneToOne: false;
            referencedRelation: "datasets";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "runs_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      saved_prompt_versions: {
        Row: {
          config_id: string | null;
          created_at: string;
          created_by: string | null;
          measured: Json | null;
          prompt: NonNullable<Json>;
          run_id: string | null;
          saved_prompt_id: string;
          selection_reason: string;
          task_id: string | null;
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          config_id?: string | null;
          created_at?: string;
          created_by?: string | null;
          measured?: Json | null;
          prompt: NonNullable<Json>;
          run_id?: string | null;
          saved_prompt_id: string;
          selection_reason: string;
          task_id?: string | null;
          version: number;
          workspace_id: string;
        };
        Update: {
          config_id?: string | null;
          created_at?: string;
          created_by?: string | null;
          measured?: Json | null;
          prompt?: NonNullable<Json>;
          run_id?: string | null;
          saved_prompt_id?: string;
          selection_reason?: string;
          task_id?: string | null;
          version?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_config_id_fkey";
            columns: ["workspace_id", "config_id"];
            isOneToOne: false;
            referencedRelation: "run_configs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      saved_prompts: {
        Row: {
          created_at: string;
          id: string;
          keep_calls: boolean;
          live_version: number;
          retention_days: number;
          title: string;
          updated_at: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          id?: string;
          keep_calls?: boolean;
          live_version?: number;
          retention_days?: number;
          title: string;
          updated_at?: string;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          id?: string;
          keep_calls?: boolean;
          live_version?: number;
          retention_days?: number;
          title?: string;
          updated_at?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "saved_prompts_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      score_events: {
        Row: {
          created_at: string;
          experiment_id: string | null;
          id: number;
          lot: number;
          saved_prompt_id: string;
          score: number;
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          experiment_id?: string | null;
          id?: never;
          lot?: number;
          saved_prompt_id: string;
          score: number;
          version: number;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          experiment_id?: string | null;
          id?: never;
          lot?: number;
          saved_prompt_id?: string;
          score?: number;
          version?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "score_events_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      scores: {
        Row: {
          call_key: string | null;
          cost: number | null;
          created_at: string;
          error: string | null;
          evaluator_id: string;
          expected_label: string | null;
          fields: Json | null;
          given_label: string | null;
          latency_ms: number | null;
          reason: string | null;
          result_id: string;
          reused: boolean;
          run_id: string;
          score: number | null;
          simulated: boolean;
          skipped: boolean;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          call_key?: string | null;
          cost?: number | null;
          created_at?: string;
          error?: string | null;
          evaluator_id: string;
          expected_label?: string | null;
          fields?: Json | null;
          given_label?: string | null;
          latency_ms?: number | null;
          reason?: string | null;
          result_id: string;
          reused?: boolean;
          run_id: string;
          score?: number | null;
          simulated?: boolean;
          skipped?: boolean;
          workspace_id: string;
        };
        Update: {
          call_key?: string | null;
          cost?: number | null;
          created_at?: string;
          error?: string | null;
          evaluator_id?: string;
          expected_label?: string | null;
          fields?: Json | null;
          given_label?: string | null;
          latency_ms?: number | null;
          reason?: string | null;
          result_id?: string;
          reused?: boolean;
          run_id?: string;
          score?: number | null;
          simulated?: boolean;
          skipped?: boolean;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "scores_workspace_id_evaluator_id_fkey";
            columns: ["workspace_id", "evaluator_id"];
            isOneToOne: false;
            referencedRelation: "run_evaluators";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "scores_workspace_id_result_id_fkey";
            columns: ["workspace_id", "result_id"];
            isOneToOne: false;
            referencedRelation: "results";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      tasks: {
        Row: {
          assigned_to: string;
          category: string;
          created_at: string;
          dataset_id: string | null;
          deployed_version_id: string | null;
          description: string;
          due_date: string | null;
          id: string;
          name: string;
          priority: string;
          response_format: string;
          response_schema: string;
          status: string;
          tags: string[];
          updated_at: string;
          variables: NonNullable<Json>;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          assigned_to?: string;
          category?: string;
          created_at?: string;
          dataset_id?: string | null;
          deployed_version_id?: string | null;
          description?: string;
          due_date?: string | null;
          id?: string;
          name: string;
          priority?: string;
          response_format?: string;
          response_schema?: string;
          status?: string;
          tags?: string[];
          updated_at?: string;
          variables?: NonNullable<Json>;
          workspace_id?: string;
        };
        Update: {
          assigned_to?: string;
          category?: string;
          created_at?: string;
          dataset_id?: string | null;
          deployed_version_id?: string | null;
          description?: string;
          due_date?: string | null;
          id?: string;
          name?: string;
          priority?: string;
          response_format?: string;
          response_schema?: string;
          status?: string;
          tags?: string[];
          updated_at?: string;
          variables?: NonNullable<Json>;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "tasks_workspace_id_dataset_id_fkey";
            columns: ["workspace_id", "dataset_id"];
            isOneToOne: false;
            referencedRelation: "datasets";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "tasks_workspace_id_deployed_version_id_fkey";
            columns: ["workspace_id", "deployed_version_id"];
            isOneToOne: false;
            referencedRelation: "variant_versions";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "tasks_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      upgrade_requests: {
        Row: {
          created_at: string;
          id: string;
          plan_id: string;
          status: string;
          user_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          id?: string;
          plan_id: string;
          status?: string;
          user_id: string;
        };
        Update: {
          created_at?: string;
          id?: string;
          plan_id?: string;
          status?: string;
          user_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "upgrade_requests_plan_id_fkey";
            columns: ["plan_id"];
            isOneToOne: false;
            referencedRelation: "plans";
            referencedColumns: ["id"];
          },
        ];
      };
      usage_records: {
        Row: {
          cache_write_tokens: number | null;
          cached_tokens: number | null;
          cost: number | null;
          created_at: string;
          estimated: boolean;
          id: number;
          input_tokens: number | null;
          model: string;
          output_tokens: number | null;
          payer: string;
          provider: string;
          purpose: string;
          reasoning_tokens: number | null;
          run_id: string | null;
          user_id: string;
        };
        ComputedFields: never;
        Insert: {
          cache_write_tokens?: number | null;
          cached_tokens?: number | null;
          cost?: number | null;
          created_at?: string;
          estimated?: boolean;
          id?: never;
          input_tokens?: number | null;
          model: string;
          output_tokens?: number | null;
          payer: string;
          provider: string;
          purpose: string;
          reasoning_tokens?: number | null;
          run_id?: string | null;
          user_id: string;
        };
        Update: {
          cache_write_tokens?: number | null;
          cached_tokens?: number | null;
          cost?: number | null;
          created_at?: string;
          estimated?: boolean;
          id?: never;
          input_tokens?: number | null;
          model?: string;
          output_tokens?: number | null;
          payer?: string;
          provider?: string;
          purpose?: string;
          reasoning_tokens?: number | null;
          run_id?: string | null;
          user_id?: string;
        };
        Relationships: [];
      };
      variant_versions: {
        Row: {
          created_at: string;
          created_by: string | null;
          id: string;
          prompt: NonNullable<Json>;
          variant_id: string;
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          created_by?: string | null;
          id?: string;
          prompt: NonNullable<Json>;
          variant_id: string;
          version: number;
          workspace_id: string;
        };
        Update: {
          created_at?: string;
          created_by?: string | null;
          id?: string;
          prompt?: NonNullable<Json>;
          variant_id?: string;
          version?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "variant_versions_workspace_id_variant_id_fkey";
            columns: ["workspace_id", "variant_id"];
            isOneToOne: false;
            referencedRelation: "variants";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      variants: {
        Row: {
          created_at: string;
          created_by: string | null;
          description: string;
          id: string;
          messages: NonNullable<Json>;
          model: string;
          name: string;
          notes: string;
          parameters: NonNullable<Json>;
          position: number;
          provider: string;
          response_format: string | null;
          response_schema: string;
          revision: number;
          status: string;
          task_id: string;
          tools: NonNullable<Json>;
          updated_at: string;
          updated_by: string | null;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          created_by?: string | null;
          description?: string;
          id?: string;
          messages?: NonNullable<Json>;
          model: string;
          name: string;
          notes?: string;
          parameters?: NonNullable<Json>;
          position?: number;
          provider: string;
          response_format?: string | null;
          response_schema?: string;
          revision?: number;
          status?: string;
          task_id: string;
          tools?: NonNullable<Json>;
          updated_at?: string;
          updated_by?: string | null;
          workspace_id?: string;
        };
        Update: {
          created_at?: string;
          created_by?: string | null;
          description?: string;
          id?: string;
          messages?: NonNullable<Json>;
          model?: string;
          name?: string;
          notes?: string;
          parameters?: NonNullable<Json>;
          position?: number;
          provider?: string;
          response_format?: string | null;
          response_schema?: string;
          revision?: number;
          status?: string;
          task_id?: string;
          tools?: NonNullable<Json>;
          updated_at?: string;
          updated_by?: string | null;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "variants_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      wizard_steps: {
        Row: {
          answer: Json | null;
          attempts: number;
          error: string | null;
          error_code: string | null;
          lease: string | null;
          leased_until: string | null;
          needs: string[];
          object_id: string;
          optional: boolean;
          status: string;
          step: string;
          wizard_id: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          answer?: Json | null;
          attempts?: number;
          error?: string | null;
          error_code?: string | null;
          lease?: string | null;
          leased_until?: string | null;
          needs: string[];
          object_id?: string;
          optional: boolean;
          status?: string;
          step: string;
          wizard_id: string;
          workspace_id: string;
        };
        Update: {
          answer?: Json | null;
          attempts?: number;
          error?: string | null;
          error_code?: string | null;
          lease?: string | null;
          leased_until?: string | null;
          needs?: string[];
          object_id?: string;
          optional?: boolean;
          status?: string;
          step?: string;
          wizard_id?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "wizard_steps_workspace_id_wizard_id_fkey";
            columns: ["workspace_id", "wizard_id"];
            isOneToOne: false;
            referencedRelation: "wizards";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      wizards: {
        Row: {
          id: string;
          prompt: string;
          run_id: string | null;
          started_at: string;
          started_by: string;
          task_id: string | null;
          updated_at: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          id?: string;
          prompt: string;
          run_id?: string | null;
          started_at?: string;
          started_by: string;
          task_id?: string | null;
          updated_at?: string;
          workspace_id: string;
        };
        Update: {
          id?: string;
          prompt?: string;
          run_id?: string | null;
          started_at?: string;
          started_by?: string;
          task_id?: string | null;
          updated_at?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "wizards_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
          {
            foreignKeyName: "wizards_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "wizards_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
      workspace_members: {
        Row: {
          role: string;
          user_id: string;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          role?: string;
          user_id: string;
          workspace_id: string;
        };
        Update: {
          role?: string;
          user_id?: string;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "workspace_members_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      workspace_spend: {
        Row: {
          calls: number;
          cost: number;
          month: string;
          payer: string;
          spent_by: string | null;
          task_id: string | null;
          task_name: string | null;
          unpriced_calls: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Insert: {
          calls: number;
          cost: number;
          month: string;
          payer: string;
          spent_by?: string | null;
          task_id?: string | null;
          task_name?: string | null;
          unpriced_calls: number;
          workspace_id: string;
        };
        Update: {
          calls?: number;
          cost?: number;
          month?: string;
          payer?: string;
          spent_by?: string | null;
          task_id?: string | null;
          task_name?: string | null;
          unpriced_calls?: number;
          workspace_id?: string;
        };
        Relationships: [
          {
            foreignKeyName: "workspace_spend_workspace_id_fkey";
            columns: ["workspace_id"];
            isOneToOne: false;
            referencedRelation: "workspaces";
            referencedColumns: ["id"];
          },
        ];
      };
      workspaces: {
        Row: {
          created_at: string;
          id: string;
          name: string;
          personal_of: string | null;
        };
        ComputedFields: never;
        Insert: {
          created_at?: string;
          id?: string;
          name?: string;
          personal_of?: string | null;
        };
        Update: {
          created_at?: string;
          id?: string;
          name?: string;
          personal_of?: string | null;
        };
        Relationships: [];
      };
    };
    Views: {
      live_saved_prompts: {
        Row: {
          config_id: string | null;
          created_at: string;
          created_by: string | null;
          first_saved_at: string;
          id: string;
          keep_calls: boolean;
          latest_version: number | null;
          measured: Json | null;
          prompt: NonNullable<Json>;
          retention_days: number;
          run_id: string | null;
          saved_prompt_id: string;
          selection_reason: string;
          task_id: string | null;
          title: string;
          updated_at: string;
          version: number;
          workspace_id: string;
        };
        ComputedFields: never;
        Relationships: [
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_config_id_fkey";
            columns: ["workspace_id", "config_id"];
            isOneToOne: false;
            referencedRelation: "run_configs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_run_id_fkey";
            columns: ["workspace_id", "run_id"];
            isOneToOne: false;
            referencedRelation: "runs";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_saved_prompt_id_fkey";
            columns: ["workspace_id", "saved_prompt_id"];
            isOneToOne: false;
            referencedRelation: "saved_prompts";
            referencedColumns: ["workspace_id", "id"];
          },
          {
            foreignKeyName: "saved_prompt_versions_workspace_id_task_id_fkey";
            columns: ["workspace_id", "task_id"];
            isOneToOne: false;
            referencedRelation: "tasks";
            referencedColumns: ["workspace_id", "id"];
          },
        ];
      };
    };
    Functions: {
      accept_invitation: { Args: { p_token: string }; Returns: string };
      account_summary: { Args: Record<PropertyKey, never>; Returns: Json };
      account_usage: { Args: Record<PropertyKey, never>; Returns: Json };
      add_and_evaluate_row: { Args: { p_id?: string; p_run: string; p_values: Json }; Returns: string };
      add_calls_to_dataset: {
        Args: { p_calls: Json; p_dataset: string; p_output_column?: string; p_saved: string };
        Returns: number;
      };
      add_run_row: { Args: { p_id?: string; p_run: string; p_values: Json }; Returns: string };
      add_samples: { Args: { p_columns: string[]; p_dataset: string; p_rows: Json }; Returns: Json };
      admin_change_settings: { Args: { p_changes: Json }; Returns: Json };
      admin_daily_activity: {
        Args: Record<PropertyKey, never>;
        Returns: {
          actions: number;
          date: string;
          users: number;
        }[];
      };
      admin_decide_upgrade: { Args: { p_approve: boolean; p_request: string }; Returns: undefined };
      admin_delete_model: { Args: { p_id: string; p_provider: string }; Returns: undefined };
      admin_models: { Args: { p_limit: number; p_offset: number; p_search: string }; Returns: Json };
      admin_prepare_deletion: { Args: { p_email: string }; Returns: string };
      admin_recent_actions: { Args: { p_limit: number; p_offset: number }; Returns: Json };
      admin_save_model: { Args: { p_model: Json; p_replace: boolean }; Returns: undefined };
      admin_set_account: {
        Args: { p_limit_override?: number; p_plan: string; p_user: string };
        Returns: undefined;
      };
      admin_settings: { Args: Record<PropertyKey, never>; Returns: Json };
      admin_upgrade_requests: { Args: { p_limit: number; p_offset: number }; Returns: Json };
      admin_user_stats: { Args: { p_limit: number; p_offset: number; p_search: string }; Returns: Json };
      advance_optimization: {
        Args: { p_lease: string; p_reason?: string; p_search: Json; p_test?: Json; p_trial?: Json };
        Returns: undefined;
      };
      apply_rename: { Args: { p_plan: Json }; Returns: undefined };
      attach_files: { Args: { p_column: string; p_dataset: string; p_refs: Json }; Returns: number };
      baseline_sums: { Args: { p_baseline: string; p_run: string }; Returns: Json };
      begin_prompt_calls: {
        Args: {
          p_extra_bytes: number;
          p_hash?: string;
          p_id: string;
          p_kind: string;
          p_output_bound?: number;
          p_path?: string;
          p_rate?: number;
          p_seconds: number;
          p_subjects: Json;
          p_user?: string;
          p_version?: number;
        };
        Returns: Json;
      };
      callable_prompts: { Args: { p_reach?: string; p_user: string }; Returns: Json };
      cancel_optimization: { Args: { p_optimization: string }; Returns: undefined };
      cancel_run: { Args: { p_run: string }; Returns: undefined };
      changed_rows: {
        Args: { p_baseline: string; p_better: boolean; p_config: string; p_limit: number; p_offset: number };
        Returns: Json;
      };
      check_admin: { Args: { p_action?: string }; Returns: boolean };
      claim_optimizations: { Args: { p_lease_seconds: number }; Returns: Json };
      claim_wizard_steps: { Args: { p_lease_seconds: number }; Returns: Json };
      code_batch: {
        Args: {
          p_held: string[];
          p_lease_seconds: number;
          p_outcomes: Json;
          p_run: string;
          p_runner: string;
          p_take: number;
        };
        Returns: Json;
      };
      column_sizes: { Args: { p_dataset?: string; p_run?: string }; Returns: Json };
      comment_result: { Args: { p_comments: string; p_result: string; p_seen?: string }; Returns: undefined };
      compare_with_previous: { Args: { p_run: string }; Returns: Json };
      complete_run: { Args: { p_run: string; p_sums?: Json; p_version?: string }; Returns: undefined };
      confusion_matrix: { Args: { p_config: string; p_evaluator: string }; Returns: Json };
      confusion_rows: {
        Args: {
          p_config: string;
          p_evaluator: string;
          p_expected: string;
          p_given?: string;
          p_limit?: number;
          p_offset?: number;
        };
        Returns: Json;
      };
      copy_example: { Args: { p_example: string; p_model: string; p_provider: string }; Returns: string };
      copy_run_rows: { Args: { p_copy: string }; Returns: string };
      create_improvement: {
        Args: { p_rewrite: Json; p_run_config: string; p_run_rows: string[] };
        Returns: string;
      };
      create_optimization: {
        Args: {
          p_dataset: string;
          p_evaluators: Json;
          p_max_calls?: number;
          p_max_cost?: number;
          p_plan: Json;
          p_task: string;
        };
        Returns: string;
      };
      create_run: { Args: { p_copy?: string; p_run: Json }; Returns: string };
      create_task: { Args: { p_fields: Json }; Returns: string };
      create_wizard: { Args: { p_prompt: string }; Returns: string };
      create_workspace: { Args: { p_id?: string; p_name: string }; Returns: string };
      current_account: { Args: { p_path?: string }; Returns: string };
      current_prices: { Args: { p_models: Json; p_workspace?: string }; Returns: Json };
      dataset_page: {
        Args: { p_dataset: string; p_limit: number; p_offset: number; p_search?: string };
        Returns: Json;
      };
      dataset_rows_after: { Args: { p_after: number; p_dataset: string }; Returns: Json };
      dataset_users: {
        Args: { p_dataset: string };
        Returns: {
          id: string;
          name: string;
        }[];
      };
      delete_column: { Args: { p_dataset: string; p_name: string }; Returns: undefined };
      delete_optimization: { Args: { p_optimization: string }; Returns: undefined };
      delete_result: { Args: { p_result: string }; Returns: undefined };
      delete_run: { Args: { p_run: string }; Returns: undefined };
      delete_run_row: { Args: { p_row: string }; Returns: undefined };
      delete_workspace: { Args: { p_workspace: string }; Returns: undefined };
      describe_changed_rows: {
        Args: { p_baseline: string; p_changes: Json; p_config: string };
        Returns: Json;
      };
      describe_files: { Args: { p_hashes: string[]; p_workspace: string }; Returns: Json };
      discard_import: { Args: { p_dataset: string; p_import: string; p_most?: number }; Returns: boolean };
      dismiss_alert: { Args: { p_alert: string }; Returns: undefined };
      duplicate_dataset: { Args: { p_dataset: string }; Returns: string };
      duplicate_evaluator: { Args: { p_evaluator: string }; Returns: string };
      duplicate_task: { Args: { p_name?: string; p_task: string }; Returns: string };
      end_prompt_calls: { Args: { p_ends: Json }; Returns: Json };
      estimate_improvement: { Args: { p_run_config: string }; Returns: Json };
      evaluate_row: { Args: { p_row: string }; Returns: undefined };
      expire_old_records: { Args: Record<PropertyKey, never>; Returns: undefined };
      export_run_rows: { Args: { p_config?: string; p_positions: number[]; p_run: string }; Returns: Json };
      field_sums: { Args: { p_config: string; p_evaluator: string }; Returns: Json };
      find_changed_rows: { Args: { p_baseline: string; p_better: boolean; p_config: string }; Returns: Json };
      find_run_rows: {
        Args: { p_config?: string; p_filter?: string; p_run: string; p_search?: string; p_sort?: string };
        Returns: Json;
      };
      finish_wizard_step: {
        Args: { p_error?: string; p_error_code?: string; p_lease: string };
        Returns: undefined;
      };
      first_cells: {
        Args: { p_columns: string[]; p_dataset?: string; p_limit: number; p_run?: string };
        Returns: Json;
      };
      give_feedback: {
        Args: { p_call: string; p_feedback: Json; p_reach?: string; p_user: string };
        Returns: undefined;
      };
      grades_for_rubric: { Args: { p_run_evaluator: string }; Returns: Json };
      hold_optimization: { Args: { p_lease: string; p_lease_seconds: number }; Returns: boolean };
      hold_wizard_step: {
        Args: { p_answer?: Json; p_lease: string; p_lease_seconds: number };
        Returns: boolean;
      };
      identify_token: {
        Args: { p_hash: string; p_path: string; p_rate: number; p_scope?: string };
        Returns: Json;
      };
      import_result: { Args: { p_config: string; p_fields: Json; p_row: string }; Returns: string };
      invite_member: { Args: { p_email: string; p_role: string; p_workspace: string }; Returns: Json };
      is_invite_only: { Args: Record<PropertyKey, never>; Returns: boolean };
      judge_agreement: { Args: { p_run: string }; Returns: Json };
      judge_disagreements: { Args: { p_offset: number; p_run_evaluator: string }; Returns: Json };
      keep_platform_token: {
        Args: { p_encrypted: string; p_hash: string; p_masked: string; p_replace: boolean; p_user: string };
        Returns: string;
      };
      keep_version: { Args: { p_variant: string }; Returns: string };
      list_invitations: { Args: { p_workspace: string }; Returns: Json };
      list_members: { Args: { p_user?: string; p_workspace: string }; Returns: Json };
      list_prompt_calls: {
        Args: { p_filter: Json; p_limit: number; p_offset: number; p_saved: string };
        Returns: Json;
      };
      list_results: {
        Args: { p_limit: number; p_offset: number; p_result?: string; p_row?: string; p_run?: string };
        Returns: Json;
      };
      list_run_rows: {
        Args: { p_limit: number; p_offset: number; p_row?: string; p_run?: string; p_task?: string };
        Returns: Json;
      };
      list_tasks: { Args: { p_limit: number; p_offset: number; p_task?: string }; Returns: Json };
      list_workspaces: { Args: { p_workspace?: string }; Returns: Json };
      locate: { Args: { p_id?: string }; Returns: Json };
      mark_grades_taught: { Args: { p_run_evaluator: string }; Returns: undefined };
      meeting_rows: {
        Args: {
          p_a: string;
          p_b: string;
          p_evaluator: string;
          p_offset: number;
          p_outcome: string;
          p_run: string;
        };
        Returns: Json;
      };
      move_task: { Args: { p_task: string; p_workspace: string }; Returns: undefined };
      named_files: { Args: { p_dataset: string }; Returns: Json };
      open_task: { Args: { p_model: string; p_provider: string; p_task: string }; Returns: undefined };
      outputs_to_grade: {
        Args: { p_except: string[]; p_limit?: number; p_run_evaluator: string };
        Returns: Json;
      };
      outputs_to_rescore: { Args: { p_evaluators: Json; p_run: string }; Returns: Json };
      pairs_to_grade: { Args: { p_limit: number; p_run_evaluator: string }; Returns: Json };
      password_link_email: { Args: { p_is_invitation: boolean; p_token: string }; Returns: string };
      preview_move: { Args: { p_task: string; p_workspace: string }; Returns: Json };
      preview_split: {
        Args: { p_columns: string[]; p_dataset: string; p_seed: number; p_task: string };
        Returns: Json;
      };
      price_calls: { Args: { p_calls: Json; p_workspace?: string }; Returns: Json };
      publish_import: {
        Args: {
          p_columns: string[];
          p_count: number;
          p_dataset: string;
          p_import: string;
          p_replace: boolean;
        };
        Returns: undefined;
      };
      read_experiment: { Args: { p_experiment: string }; Returns: Json };
      read_file: { Args: { p_hash: string; p_workspace: string }; Returns: Json };
      read_invitation: { Args: { p_token: string }; Returns: Json };
      read_monitor: { Args: { p_saved: string }; Returns: Json };
      read_optimization: { Args: { p_optimization: string }; Returns: Json };
      record_alert_attempt: {
        Args: { p_alert: string; p_problem?: string; p_unsent: string[] };
        Returns: undefined;
      };
      record_live_look: {
        Args: { p_alerts: Json; p_events: Json; p_experiment?: string; p_saved: string; p_state: Json };
        Returns: undefined;
      };
      record_look: {
        Args: { p_drops: Json; p_evidence: Json; p_from: number; p_run: string; p_until: number };
        Returns: undefined;
      };
      release_optimization: { Args: { p_error?: string; p_lease: string }; Returns: undefined };
      remove_member: { Args: { p_user: string; p_workspace: string }; Returns: undefined };
      rename_workspace: { Args: { p_name: string; p_workspace: string }; Returns: undefined };
      request_upgrade: { Args: Record<PropertyKey, never>; Returns: undefined };
      require_sign_in: { Args: Record<PropertyKey, never>; Returns: string };
      rescore_run: { Args: { p_evaluators: Json; p_max_cost?: number; p_run: string }; Returns: undefined };
      reserve_call: {
        Args: {
          p_count?: number;
          p_input_bound: number;
          p_model: string;
          p_output_bound: number;
          p_provider: string;
          p_purpose: string;
          p_seconds: number;
          p_task?: string;
          p_user: string;
          p_workspace: string;
        };
        Returns: Json;
      };
      reserve_monitor_call: {
        Args: {
          p_input_bound: number;
          p_model: string;
          p_output_bound: number;
          p_provider: string;
          p_saved: string;
          p_seconds: number;
          p_task?: string;
        };
        Returns: Json;
      };
      resume_optimization: {
        Args: { p_max_calls?: number; p_max_cost?: number; p_optimization: string };
        Returns: undefined;
      };
      resume_run: { Args: { p_max_cost?: number; p_run: string }; Returns: undefined };
      retry_failed: { Args: { p_max_cost?: number; p_run: string }; Returns: undefined };
      retry_wizard: { Args: { p_wizard: string }; Returns: undefined };
      revoke_invitation: { Args: { p_invitation: string; p_workspace: string }; Returns: undefined };
      row_progress: { Args: { p_row: string }; Returns: Json };
      run_results: {
        Args: {
          p_config?: string;
          p_filter?: string;
          p_limit: number;
          p_offset: number;
          p_run: string;
          p_search?: string;
          p_sort?: string;
        };
        Returns: Json;
      };
      run_standings: { Args: { p_runs: string[] }; Returns: Json };
      run_summary: { Args: { p_run: string }; Returns: Json };
      save_prompt: { Args: { p_saved: Json }; Returns: string };
      save_quoted_prices: {
        Args: { p_provider: string; p_quotes: Json; p_workspace?: string };
        Returns: undefined;
      };
      save_variant: {
        Args: { p_changes: Json; p_revision?: number; p_task: string; p_variant?: string };
        Returns: Json;
      };
      select_for_deployment: { Args: { p_task: string; p_variant: string }; Returns: undefined };
      set_grade: {
        Args: { p_passed?: boolean; p_result: string; p_run_evaluator: string; p_source?: string };
        Returns: undefined;
      };
      set_member_role: { Args: { p_role: string; p_user: string; p_workspace: string }; Returns: undefined };
      set_monitor: { Args: { p_monitor: Json; p_saved: string }; Returns: undefined };
      set_pair_grade: {
        Args: { p_first: string; p_run_evaluator: string; p_second: string; p_winner?: string };
        Returns: undefined;
      };
      set_sample_values: {
        Args: { p_sample: string; p_seen?: string[]; p_values: Json };
        Returns: undefined;
      };
      settle_call: { Args: { p_charge: Json }; Returns: number };
      share_run: { Args: { p_run: string }; Returns: string };
      share_token: { Args: { p_run: string }; Returns: string };
      shared_rows: { Args: { p_limit: number; p_offset: number; p_token: string }; Returns: Json };
      shared_run: { Args: { p_token: string }; Returns: Json };
      slice_rows: {
        Args: { p_column: string; p_offset: number; p_run: string; p_value: string };
        Returns: Json;
      };
      slice_sums: { Args: { p_baseline?: string; p_column?: string; p_run: string }; Returns: Json };
      split_for_rewrite: { Args: { p_run_config: string }; Returns: Json };
      stage_copy: {
        Args: { p_after?: number; p_copy?: string; p_dataset: string; p_start?: number };
        Returns: Json;
      };
      stage_import: {
        Args: { p_dataset: string; p_import: string; p_rows: Json; p_start: number };
        Returns: undefined;
      };
      start_experiment: {
        Args: { p_metric: string; p_saved: string; p_versions: number[] };
        Returns: string;
      };
      start_run: { Args: { p_max_cost?: number; p_run: string }; Returns: undefined };
      stop_experiment: { Args: { p_experiment: string }; Returns: undefined };
      store_call_scores: { Args: { p_scored: Json }; Returns: undefined };
      store_file: { Args: { p_file: Json; p_user: string; p_workspace: string }; Returns: undefined };
      summary_part: { Args: { p_part: number; p_run: string }; Returns: Json };
      take_live_work: { Args: Record<PropertyKey, never>; Returns: Json };
      take_sign_ups: { Args: Record<PropertyKey, never>; Returns: string[] };
      task_contents: { Args: { p_task: string }; Returns: Json };
      task_history: { Args: { p_limit: number; p_offset: number; p_task: string }; Returns: Json };
      task_overview: { Args: { p_task: string }; Returns: Json };
      undo_rescore: { Args: { p_run: string }; Returns: undefined };
      unshare_run: { Args: { p_run: string }; Returns: undefined };
      update_imported_result: { Args: { p_fields: Json; p_imported_result: string }; Returns: undefined };
      update_run: {
        Args: { p_archived?: boolean; p_description?: string; p_name?: string; p_run: string };
        Returns: undefined;
      };
      update_run_row: { Args: { p_row: string; p_values: Json }; Returns: undefined };
      update_task: { Args: { p_changes: Json; p_task: string }; Returns: undefined };
      variant_edited_since: { Args: { p_run_prompt: string }; Returns: boolean };
      worker_batch: {
        Args: {
          p_fast?: Json;
          p_held: Json;
          p_lease_seconds: number;
          p_outcomes: Json;
          p_platform: Json;
          p_slow?: Json;
          p_take: number;
          p_worker: string;
        };
        Returns: Json;
      };
      workspace_spending: { Args: { p_month?: string; p_workspace: string }; Returns: Json };
      wrong_field_rows: {
        Args: { p_config: string; p_evaluator: string; p_field: string; p_offset?: number };
        Returns: Json;
      };
    };
    Enums: {
      [_ in never]: never;
    };
    CompositeTypes: {
      [_ in never]: never;
    };
  };
};

type DatabaseWithoutInternals = Omit<Database, "__InternalSupabase">;

type DefaultSchema = DatabaseWithoutInternals[Extract<keyof Database, "public">];

export type Tables<
  DefaultSchemaTableNameOrOptions extends
    | keyof (DefaultSchema["Tables"] & DefaultSchema["Views"])
    | { schema: keyof DatabaseWithoutInternals },
  TableName extends (DefaultSchemaTableNameOrOptions extends {
    schema: keyof DatabaseWithoutInternals;
  }
    ? keyof (DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Tables"] &
        DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Views"])
    : never) = never,
> = DefaultSchemaTableNameOrOptions extends { schema: keyof DatabaseWithoutInternals }
  ? (DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Tables"] &
      DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Views"])[TableName] extends {
      Row: infer R;
    }
    ? R
    : never
  : DefaultSchemaTableNameOrOptions extends keyof (DefaultSchema["Tables"] & DefaultSchema["Views"])
    ? (DefaultSchema["Tables"] & DefaultSchema["Views"])[DefaultSchemaTableNameOrOptions] extends {
        Row: infer R;
      }
      ? R
      : never
    : never;

export type TablesInsert<
  DefaultSchemaTableNameOrOptions extends
    | keyof DefaultSchema["Tables"]
    | { schema: keyof DatabaseWithoutInternals },
  TableName extends (DefaultSchemaTableNameOrOptions extends {
    schema: keyof DatabaseWithoutInternals;
  }
    ? keyof DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Tables"]
    : never) = never,
> = DefaultSchemaTableNameOrOptions extends { schema: keyof DatabaseWithoutInternals }
  ? DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Tables"][TableName] extends {
      Insert: infer I;
    }
    ? I
    : never
  : DefaultSchemaTableNameOrOptions extends keyof DefaultSchema["Tables"]
    ? DefaultSchema["Tables"][DefaultSchemaTableNameOrOptions] extends {
        Insert: infer I;
      }
      ? I
      : never
    : never;

export type TablesUpdate<
  DefaultSchemaTableNameOrOptions extends
    | keyof DefaultSchema["Tables"]
    | { schema: keyof DatabaseWithoutInternals },
  TableName extends (DefaultSchemaTableNameOrOptions extends {
    schema: keyof DatabaseWithoutInternals;
  }
    ? keyof DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Tables"]
    : never) = never,
> = DefaultSchemaTableNameOrOptions extends { schema: keyof DatabaseWithoutInternals }
  ? DatabaseWithoutInternals[DefaultSchemaTableNameOrOptions["schema"]]["Tables"][TableName] extends {
      Update: infer U;
    }
    ? U
    : never
  : DefaultSchemaTableNameOrOptions extends keyof DefaultSchema["Tables"]
    ? DefaultSchema["Tables"][DefaultSchemaTableNameOrOptions] extends {
        Update: infer U;
      }
      ? U
      : never
    : never;

export type Enums<
  DefaultSchemaEnumNameOrOptions extends
    | keyof DefaultSchema["Enums"]
    | { schema: keyof DatabaseWithoutInternals },
  EnumName extends (DefaultSchemaEnumNameOrOptions extends {
    schema: keyof DatabaseWithoutInternals;
  }
    ? keyof DatabaseWithoutInternals[DefaultSchemaEnumNameOrOptions["schema"]]["Enums"]
    : never) = never,
> = DefaultSchemaEnumNameOrOptions extends { schema: keyof DatabaseWithoutInternals }
  ? DatabaseWithoutInternals[DefaultSchemaEnumNameOrOptions["schema"]]["Enums"][EnumName]
  : DefaultSchemaEnumNameOrOptions extends keyof DefaultSchema["Enums"]
    ? DefaultSchema["Enums"][DefaultSchemaEnumNameOrOptions]
    : never;

export type CompositeTypes<
  PublicCompositeTypeNameOrOptions extends
    | keyof DefaultSchema["CompositeTypes"]
    | { schema: keyof DatabaseWithoutInternals },
  CompositeTypeName extends (PublicCompositeTypeNameOrOptions extends {
    schema: keyof DatabaseWithoutInternals;
  }
    ? keyof DatabaseWithoutInternals[PublicCompositeTypeNameOrOptions["schema"]]["CompositeTypes"]
    : never) = never,
> = PublicCompositeTypeNameOrOptions extends { schema: keyof DatabaseWithoutInternals }
  ? DatabaseWithoutInternals[PublicCompositeTypeNameOrOptions["schema"]]["CompositeTypes"][CompositeTypeName]
  : PublicCompositeTypeNameOrOptions extends keyof DefaultSchema["CompositeTypes"]
    ? DefaultSchema["CompositeTypes"][PublicCompositeTypeNameOrOptions]
    : never;

export const Constants = {
  public: {
    Enums: {},
  },
} as const;
