"""Runs the survey of survey_multiprocessing.py on Dask: `pip install dask`.

With a `dask.distributed.Client`, the same lines run on a cluster whose workers have gol-lab and these two files.
"""

import dask.bag
from survey_multiprocessing import outcome, report, starts

if __name__ == "__main__":
    report(dask.bag.from_sequence(starts()).map(outcome).compute())
