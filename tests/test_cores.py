import time

import pytest
from threadpoolctl import threadpool_info

from gradecore.cores import one_blas_thread, side_by_side


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["prefix"] == "libscipy_openblas"}


def test_the_callers_threads_are_put_back_even_after_a_failure():
    before = blas_threads()
    with pytest.raises(KeyError), one_blas_thread():
        assert blas_threads() <= {1}
        raise KeyError
    assert blas_threads() == before


def test_results_keep_their_order():
    def slower_first(number):
        time.sleep(0.02 / (number + 1))
        return number

    assert list(side_by_side(slower_first, range(6))) == list(range(6))


def test_a_failure_reaches_the_caller_and_drops_the_rest():
    begun = []

    def fail_first(number):
        begun.append(number)
        time.sleep(0.05 * (number > 0))
        return 1 / number

    with pytest.raises(ZeroDivisionError):
        list(side_by_side(fail_first, range(1000)))
    assert len(begun) < 1000
