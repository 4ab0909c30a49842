import "@/app/no-eval.ts";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "@/app/app.tsx";
import { ignoreRepeats } from "@/app/ignore-repeats.ts";
import "@/app/global.css";

const container = document.getElementById("root");
if (!container) throw new Error("The page has no #root element.");

ignoreRepeats();
createRoot(container).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
