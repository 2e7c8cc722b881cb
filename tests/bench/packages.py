"""Diagnostics against R's packages, as whole processes that read one file and print 10 digits."""
import shutil
from dataclasses import dataclass

from harness import Failure, Harness, duration


@dataclass(frozen=True)
class Rival:
    name: str
    ours: str
    theirs: str
    size: int = 10**6
    slow: bool = False


RIVALS = [
    Rival("r-batch-means", "batch_means(x, 100)", "length(x) * coda::batchSE(coda::mcmc(cbind(x, x)), 100)[1]^2"),
    Rival("r-overlapping", "overlapping_batch_means(x, 100)", "mcmc::olbm(x, 100) * length(x)^2 / (length(x) - 100)"),
    Rival("r-initial-sequence", 'initial_sequence(x, kind="convex")', "mcmc::initseq(x)$var.con"),
    Rival("r-ar-ess", "ar_ess(x)", "coda::effectiveSize(x)"),
    Rival("r-rhat-basic", "rhat(x, rank=false)", "posterior::rhat_basic(x)"),
    Rival("r-rhat", "rhat(x)", "posterior::rhat(x)"),
    Rival("r-ess-basic", "sample_ess(x)", "posterior::ess_basic(x)"),
    Rival("r-ess-bulk", 'sample_ess(x, kind="bulk")', "posterior::ess_bulk(x)"),
    Rival("r-ess-tail", 'sample_ess(x, kind="tail")', "posterior::ess_tail(x)"),
]

HEADINGS = ["work", "draws", "exactmc", "R", "ratio", "MiB", "R MiB", ""]


def autoregression(harness: Harness, size: int) -> str:
    """A run with the autocorrelation 0.9, to the 15 digits that R writes."""
    name = f"autoregression-{size}.txt"
    if not (harness.scratch / name).exists():
        random, x, lines = harness.random(name), 0.0, []
        for _ in range(size):
            x = 0.9 * x + random.gauss(0, 1)
            lines.append(f"{x:.15g}\n")
        harness.write(name, "".join(lines))
    return name


def compare(harness: Harness, row: Rival) -> list[str]:
    rscript = shutil.which("Rscript")
    if not rscript:
        raise Failure("these rows need R, with coda, mcmc and posterior")
    path = autoregression(harness, row.size)
    ours, theirs = harness.race([
        harness.evaluate(f'x = load_data("{path}")\n', "--digits", "10", row.ours),
        [rscript, "-e", f'x <- scan("{path}", quiet = TRUE); cat(sprintf("%.10g", {row.theirs}))'],
    ])
    # The two middle draws are equally far from the median, but rounding may rank them apart in R.
    if abs(float(ours.output.read_text()) / float(theirs.output.read_text()) - 1) > 1e-6:
        raise Failure("the outputs differ")
    ratio = theirs.seconds / ours.seconds
    return [row.name, str(row.size), duration(ours.seconds), duration(theirs.seconds), f"{ratio:.1f}",
            f"{ours.mebibytes:.0f}", f"{theirs.mebibytes:.0f}", "short" if ratio < 1 else ""]
