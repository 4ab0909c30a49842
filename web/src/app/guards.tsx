import { lazy, Suspense, useState, type ReactNode } from "react";
import { Navigate, Outlet } from "react-router-dom";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { Loading } from "@/ui/states/loading.tsx";

export const HOME = "/tasks";

const Shell = lazy(async () => ({ default: (await import("./shell/shell.tsx")).Shell }));

export function SignedInOnly(): ReactNode {
  const { user } = useSession();
  if (!user) return <Navigate to="/login" replace />;
  return (
    <Suspense fallback={<Loading />}>
      <Shell key={user.id} user={user} />
    </Suspense>
  );
}

export function AdminOnly(): ReactNode {
  return useSession().user?.isAdmin ? <Outlet /> : <Navigate to={HOME} replace />;
}

/** `afterSignIn` is for someone who signs in on this screen; whoever arrives signed in goes home. */
export function SignedOutOnly({ afterSignIn = HOME }: { afterSignIn?: string }): ReactNode {
  const { user } = useSession();
  const [arrivedSignedIn] = useState(user !== null);
  return user ? <Navigate to={arrivedSignedIn ? HOME : afterSignIn} replace /> : <Outlet />;
}
