# The diagnostics meet their definitions, and say what is wrong with input that has none.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 check "$top_srcdir/tests/diagnostics/definitions.emc"

echo 'C = chain([[1/2, 1/2], [1, 0]])' >model.emc
refuses() {
    run 2 eval -f model.emc "$1"
    has err "$2"
}

refuses 'batch_means([1, 2, 3], 2)' '3 draws do not hold two of length 2'
refuses 'batch_means(average(C, [0, 1], 3), 0)' 'two whole batches'
refuses 'overlapping_batch_means([1, 2, 3], 3)' 'fewer than all 3'
refuses 'lag_window([1, 2, 3], 4)' 'from 1 to all 3 draws'
refuses 'lag_window(pathwise(average(C, [0, 1], 3), x -> x), 2)' 'not the average of a run'
refuses 'initial_sequence([1])' 'at least 2 draws'
refuses 'initial_sequence([1, inf])' 'inf'
refuses 'windowed_iat([2, 2, 2])' 'all equal'
refuses 'windowed_iat([1, 2, 4], c=0)' 'must be positive'
refuses 'rhat([[1, 2, 3], [3, 1, 2]])' 'at least 4 draws in each run'
refuses 'rhat([[1, 2, 3, 4], [3, 1, 2]])' 'runs'
refuses 'rhat([1, 2, 3, 4], split=false)' 'must be split'
refuses 'rhat([0, 1, 0, 1])' 'equally far from their median'
refuses 'sample_ess([5, 5, 5, 1, 5, 5, 5])' 'all equal'
refuses 'sample_ess([0, 1, 1, 0, 1, 1], kind="tail")' 'one side'
refuses 'tolerance(average(C, [0, 1], 3), 1)' 'strictly between 0 and 1'
refuses 'bias(lag_window(average(chain([[0, 1], [1, 0]]), [0, 1], 9, thin=2), 2))' 'is infinite'

run 0 eval 'batch_means(average(chain([[1]]), [2], 4), 2)'
is out 'batch_means(average(chain([[1]]), [2], 4), 2)'
