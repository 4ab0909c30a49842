import { createBrowserRouter, Navigate } from "react-router-dom";
import { startSession } from "@/data/auth/session.ts";
import { Loading } from "@/ui/loading.tsx";
import { ErrorPage } from "./error-page.tsx";
import { HOME, SignedInOnly, SignedOutOnly } from "./guards.tsx";

const login = { Component: async () => (await import("@/features/auth/login-page.tsx")).LoginPage };
const signup = { Component: async () => (await import("@/features/auth/signup-page.tsx")).SignupPage };
const welcome = { Component: async () => (await import("@/features/auth/welcome-page.tsx")).WelcomePage };
const tasks = { Component: async () => (await import("@/features/tasks/tasks-page.tsx")).TasksPage };
const playground = { Component: async () => (await import("./pages/playground-page.tsx")).PlaygroundPage };
const latestTask = { Component: async () => (await import("./pages/latest-task-page.tsx")).LatestTaskPage };

export const router = createBrowserRouter([
  {
    loader: startSession,
    shouldRevalidate: () => false,
    errorElement: <ErrorPage />,
    hydrateFallbackElement: <Loading />,
    children: [
      { path: "login", element: <SignedOutOnly />, children: [{ index: true, lazy: login }] },
      {
        path: "signup",
        element: <SignedOutOnly afterSignIn="/signup/success" />,
        children: [{ index: true, lazy: signup }],
      },
      {
        element: <SignedInOnly />,
        children: [
          {
            errorElement: <ErrorPage />,
            children: [
              { path: "signup/success", lazy: welcome },
              { path: "tasks", lazy: tasks },
              { path: "playground", lazy: latestTask },
              { path: "playground/:taskId", lazy: playground },
            ],
          },
          { index: true, element: <Navigate to={HOME} replace /> },
          { path: "*", element: <Navigate to={HOME} replace /> },
        ],
      },
    ],
  },
]);
