"""What emcee says of the first run in each file that diagnostics.R wrote, as claims."""
import logging
from pathlib import Path

import emcee
import numpy as np

logging.disable(logging.WARNING)
np.seterr(invalid="ignore")
for path in sorted(Path().glob("*_[0-9]*.txt")):
    run = np.loadtxt(path, ndmin=2)[0]
    for c in [5, 1.3]:
        call = f"windowed_iat({path.stem}[0], c={c})"
        time = emcee.autocorr.integrated_time(run, c=c, quiet=True)[0]
        if np.isnan(time):
            with open("undefined.txt", "a") as undefined:
                print(call, file=undefined)
        else:
            print(f"claim near({call}, {time:.17g}, 1e-9)")
