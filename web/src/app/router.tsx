import { createBrowserRouter, Navigate } from "react-router-dom";
import { isPasswordLink, RESET_PASSWORD_PATH, WELCOME_PATH } from "@/data/accounts/sign-in/arrival.ts";
import { startSession } from "@/data/accounts/sign-in/session.ts";
// Not lazy: logging out must find it with no network.
import { LoginPage } from "@/features/accounts/sign-in/login-page.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { ErrorPage } from "./error-page.tsx";
import { AdminOnly, HOME, SignedInOnly, SignedOutOnly } from "./guards.tsx";

const forgot = {
  Component: async () => (await import("@/features/accounts/sign-in/forgot-page.tsx")).ForgotPage,
};
const reset = {
  Component: async () =>
    (await import("@/features/accounts/sign-in/reset-password-page.tsx")).ResetPasswordPage,
};
const confirm = {
  Component: async () => (await import("@/features/accounts/sign-in/confirm-page.tsx")).ConfirmPage,
};
const signup = {
  Component: async () => (await import("@/features/accounts/sign-in/signup-page.tsx")).SignupPage,
};
const welcome = {
  Component: async () => (await import("@/features/accounts/sign-in/welcome-page.tsx")).WelcomePage,
};
const samples = { Component: async () => (await import("./pages/samples-page.tsx")).SamplesPage };
const wizard = {
  Component: async () => (await import("@/features/assistant/wizard/wizard-page.tsx")).WizardPage,
};
const tasks = { Component: async () => (await import("@/features/tasks/tasks-page.tsx")).TasksPage };
const task = { Component: async () => (await import("./pages/task-page.tsx")).TaskPage };
const goal = { Component: async () => (await import("./pages/goal-page.tsx")).GoalPage };
const apiKeys = {
  Component: async () => (await import("@/features/accounts/keys/api-keys-page.tsx")).ApiKeysPage,
};
const account = {
  Component: async () => (await import("@/features/accounts/usage/account-page.tsx")).AccountPage,
};
const admin = { Component: async () => (await import("@/features/admin/admin-page.tsx")).AdminPage };
const playground = { Component: async () => (await import("./pages/playground-page.tsx")).PlaygroundPage };
const evaluation = { Component: async () => (await import("./pages/evaluation-page.tsx")).EvaluationPage };
const results = { Component: async () => (await import("./pages/results-page.tsx")).ResultsPage };
const savedPrompts = {
  Component: async () => (await import("./pages/saved-prompts-page.tsx")).SavedPromptsPage,
};
const apiReference = {
  Component: async () => (await import("@/features/api-reference/api-reference-page.tsx")).ApiReferencePage,
};
const latestTask = { Component: async () => (await import("./pages/latest-task-page.tsx")).LatestTaskPage };
const editor = { Component: async () => (await import("./pages/editor-page.tsx")).EditorPage };
const lastPrompt = { Component: async () => (await import("./pages/editor-page.tsx")).LastPromptPage };
const editorsPages = { Component: async () => (await import("./shell/editors-pages.tsx")).EditorsPages };
const workspace = {
  Component: async () => (await import("@/features/workspaces/workspace-page.tsx")).WorkspacePage,
};
const join = { Component: async () => (await import("@/features/accounts/sign-in/join-page.tsx")).JoinPage };
const shared = {
  Component: async () => (await import("@/features/runs/sharing/shared-page.tsx")).SharedPage,
};
const grading = {
  Component: async () => (await import("@/features/runs/grading/grading-page.tsx")).GradingPage,
};
const optimization = {
  Component: async () =>
    (await import("@/features/assistant/optimizer/optimization-page.tsx")).OptimizationPage,
};

// Supabase's default invitation leads to the site's root.
if (isPasswordLink(location)) history.replaceState(null, "", RESET_PASSWORD_PATH + location.hash);

export const router = createBrowserRouter([
  {
    loader: startSession,
    shouldRevalidate: () => false,
    errorElement: <ErrorPage />,
    hydrateFallbackElement: <Loading />,
    children: [
      { path: "login", element: <SignedOutOnly />, children: [{ index: true, Component: LoginPage }] },
      { path: "forgot", element: <SignedOutOnly />, children: [{ index: true, lazy: forgot }] },
      { path: RESET_PASSWORD_PATH, lazy: reset },
      { path: "confirm", lazy: confirm },
      { path: "join/:token", lazy: join },
      { path: "shared/:token", lazy: shared },
      {
        path: "signup",
        element: <SignedOutOnly afterSignIn={WELCOME_PATH} />,
        children: [{ index: true, lazy: signup }],
      },
      {
        element: <SignedInOnly />,
        children: [
          {
            errorElement: <ErrorPage />,
            children: [
              { path: WELCOME_PATH, lazy: welcome },
              { path: "tasks", lazy: tasks },
              { path: "tasks/:taskId/samples", lazy: samples },
              { path: "tasks/:taskId", lazy: task },
              { path: "tasks/:taskId/goal", lazy: goal },
              { path: "apikeys", lazy: apiKeys },
              { path: "api-reference", lazy: apiReference },
              { path: "saved-prompts", lazy: savedPrompts },
              { path: "account", lazy: account },
              { path: "invite", element: <AdminOnly />, children: [{ index: true, lazy: admin }] },
              { path: "workspaces/:workspaceId", lazy: workspace },
              {
                lazy: editorsPages,
                children: [
                  { path: "create-with-ai", lazy: wizard },
                  { path: "editor", lazy: lastPrompt },
                  { path: "editor/:taskId/:promptId", lazy: editor },
                  { path: "playground", lazy: latestTask },
                  { path: "playground/:taskId", lazy: playground },
                ],
              },
              { path: "optimizations/:optimizationId", lazy: optimization },
              { path: "evaluation", lazy: evaluation },
              { path: "test-results/:sessionId", lazy: results },
              { path: "test-results/:sessionId/grade", lazy: grading },
              { path: "evaluation-sessions/:sessionId", lazy: results },
            ],
          },
          { index: true, element: <Navigate to={HOME} replace /> },
          { path: "*", element: <Navigate to={HOME} replace /> },
        ],
      },
    ],
  },
]);
