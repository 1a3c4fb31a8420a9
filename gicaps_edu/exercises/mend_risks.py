"""Lesson 9's analyses to mend: risks that are read, and thresholds that are tuned."""

import numpy as np

from gicaps_edu.exercises.answers import Function, as_points, run
from gicaps_edu.exercises.kinds import Fault, Mend
from gicaps_edu.experiments.risk import cost_per_100, draw_people
from gicaps_edu.experiments.screening import predict_risk


def _judge_risks(risks_to_tell: Function) -> Fault:
    people, ill_people = draw_people(8_000, seed=0)
    others = draw_people(8_000, seed=1)[0]
    for n in 8_000, 2_000:  # the ill come first, so the second clinic has more of them
        X, ill, X_new = people[:n], ill_people[:n], others[:n]
        told = as_points(run(risks_to_tell, X, ill, X_new), (n,))
        if abs(told.mean() - ill.mean()) > 0.25 * ill.mean():
            return (
                f"a mean risk of {told.mean():.1%}, for {ill.mean():.0%} ill",
                (
                    "A model's risks describe the rows that it learnt from. Leave "
                    "those alone, or move the risks back to the real share of ill."
                ),
            )
        # Logistic regression suits these people, so the plain model is calibrated.
        true = predict_risk(X, ill, X_new)
        if np.abs(told - true).mean() > 0.3 * ill.mean():
            worst = np.abs(told - true).argmax()
            return f"a risk of {told[worst]:.0%} for someone at {true[worst]:.0%}", (
                "The mean is about right, but each person's risk must be right too. "
                "correct_risk does that, and so does a model of the real rows."
            )
    return None


RISKS_TO_TELL = Mend(
    name="risks_to_tell",
    starter="""
        from imblearn.over_sampling import SMOTE

        from gicaps_edu.experiments.screening import predict_risk


        def risks_to_tell(X, ill, X_new):
            X, ill = SMOTE(random_state=0).fit_resample(X, ill)
            return predict_risk(X, ill, X_new)


        check("risks_to_tell", risks_to_tell)
    """,
    solution="""
        from gicaps_edu.experiments.screening import predict_risk


        def risks_to_tell(X, ill, X_new):
            # After SMOTE the risks describe a world in which half are ill. You could
            # undo that with correct_risk, but it is simpler not to resample.
            return predict_risk(X, ill, X_new)


        check("risks_to_tell", risks_to_tell)
    """,
    judge=_judge_risks,
    hint="The function must run, and return one risk for each row of X_new.",
)


def _judge_tuning(threshold_and_cost: Function) -> Fault:
    training, (X, ill) = draw_people(4_000, seed=0), draw_people(4_000, seed=1)
    risk = predict_risk(*training, X)
    for miss in 9, 30:
        (threshold, cost), (other_threshold, other_cost) = (
            as_points(run(threshold_and_cost, *training, X, labels, miss), (2,))
            for labels in (ill, ~ill)
        )
        if threshold != other_threshold:
            return "a threshold that changes when only the test rows' labels do", (
                "Choosing a threshold is learning. Rows that helped to choose it would "
                "flatter it, so choose without the test rows."
            )
        true, other = (cost_per_100(y, risk > threshold, miss) for y in (ill, ~ill))
        if not np.allclose([cost, other_cost], [true, other], rtol=0.15):
            hint = "Nothing leaks now. Measure the threshold's cost on the test rows."
            return "a cost that is not the test rows' cost at that threshold", hint
        good = cost_per_100(ill, risk > 1 / (1 + miss), miss)
        if true > 1.2 * good:
            outcome = (
                f"a cost of {true:.0f} with miss = {miss}, where {good:.0f} is easy"
            )
            return outcome, "Choose the threshold by its cost on the training rows."
    return None


THRESHOLD_AND_COST = Mend(
    name="threshold_and_cost",
    starter="""
        from gicaps_edu.experiments.risk import cost_per_100
        from gicaps_edu.experiments.screening import predict_risk


        def threshold_and_cost(X_train, ill_train, X_test, ill_test, miss):
            risk = predict_risk(X_train, ill_train, X_test)
            choices = [percent / 100 for percent in range(1, 100)]
            best = min(choices, key=lambda t: cost_per_100(ill_test, risk > t, miss))
            return best, cost_per_100(ill_test, risk > best, miss)


        check("threshold_and_cost", threshold_and_cost)
    """,
    solution="""
        from gicaps_edu.experiments.risk import cost_per_100
        from gicaps_edu.experiments.screening import predict_risk


        def threshold_and_cost(X_train, ill_train, X_test, ill_test, miss):
            # The threshold is learnt too, so the test rows must have no say in it.
            # A model that can memorise rows needs cross-validated risks here.
            known = predict_risk(X_train, ill_train, X_train)
            choices = [percent / 100 for percent in range(1, 100)]
            best = min(choices, key=lambda t: cost_per_100(ill_train, known > t, miss))
            risk = predict_risk(X_train, ill_train, X_test)
            return best, cost_per_100(ill_test, risk > best, miss)


        check("threshold_and_cost", threshold_and_cost)
    """,
    judge=_judge_tuning,
    hint="The function must run, and return two numbers: the threshold, and its cost.",
)
