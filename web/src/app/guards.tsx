import { lazy, Suspense, useEffect, useState, type ReactNode } from "react";
import { createPath, Navigate, Outlet, useLocation } from "react-router-dom";
import { failureIn, WELCOME_PATH } from "@/data/accounts/sign-in/arrival.ts";
import { destination, forgetDestination, rememberDestination } from "@/data/accounts/sign-in/destination.ts";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { Loading } from "@/ui/states/loading.tsx";

export const HOME = "/tasks";

/** Nobody asks for these, so they must not take the place of the welcome page or of a deep link. */
const NOT_DESTINATIONS = ["/", HOME, WELCOME_PATH];

const Shell = lazy(async () => ({ default: (await import("./shell/shell.tsx")).Shell }));

export function SignedInOnly(): ReactNode {
  const { user, hasLeft } = useSession();
  const location = useLocation();
  const isSignedIn = user !== null;

  useEffect(() => {
    const path = createPath(location);
    if (isSignedIn) forgetDestination();
    else if (!hasLeft && !failureIn(location) && !NOT_DESTINATIONS.includes(path)) rememberDestination(path);
  }, [isSignedIn, hasLeft, location]);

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

/** A deep link comes first. `afterSignIn` is for someone who signs in here; whoever arrives signed in goes home. */
export function SignedOutOnly({ afterSignIn = HOME }: { afterSignIn?: string }): ReactNode {
  const { user } = useSession();
  const [arrivedSignedIn] = useState(user !== null);
  return user ? (
    <Navigate to={destination() ?? (arrivedSignedIn ? HOME : afterSignIn)} replace />
  ) : (
    <Outlet />
  );
}
