const NOTHING = { passed: 0, failed: 0, skipped: 0 };

export function vitestCounts(report) {
  if (!report) return NOTHING;
  // A file that fails to load, or in a hook, has no failed test to show for it.
  const brokenFiles = report.testResults.filter(
    (file) => file.status === "failed" && !file.assertionResults.some((test) => test.status === "failed"),
  );
  return {
    passed: report.numPassedTests,
    failed: report.numFailedTests + brokenFiles.length,
    skipped: report.numPendingTests + report.numTodoTests,
  };
}

export function playwrightCounts(report) {
  if (!report) return NOTHING;
  const { expected, unexpected, flaky, skipped } = report.stats;
  return { passed: expected, failed: unexpected + flaky + report.errors.length, skipped };
}

/** A runner that ended badly or ran nothing counts as one failure at least, so the total never reads as a pass. */
export function totalCounts(runs) {
  return runs.reduce(
    (total, { ok, passed, failed, skipped }) => ({
      passed: total.passed + passed,
      failed: total.failed + Math.max(failed, ok && passed > 0 ? 0 : 1),
      skipped: total.skipped + skipped,
    }),
    NOTHING,
  );
}
