"""What to report for each kind of task. Chapter 17 puts controls on it."""

from dataclasses import dataclass

BALANCES = EVEN, LOPSIDED = "fairly even", "lopsided: rare cases or outliers"
WORRIES = ALIKE, MISSING, INCLUDING, TOP, PRICED = (
    "all mistakes alike",
    "missing something",
    "false alarms",
    "time for only a few",
    "mistakes have prices",
)


@dataclass(frozen=True, kw_only=True)
class Task:
    """`lead` has an entry for each of `WORRIES`, and `beside` one for each of `BALANCES`."""

    lead: tuple[str, str, str, str, str]
    beside: tuple[str, str]
    baseline: str
    chapters: str


TASKS = {
    "yes or no": Task(
        lead=(
            "the number of mistakes, or accuracy, at a stated threshold",
            "precision at the recall you must reach",
            "recall at the precision you must keep",
            "precision and recall among as many top rows as you can review",
            "the cost per row at the cheapest threshold",
        ),
        beside=(
            "the four counts and AUC; the Brier score if people read the scores as chances",
            "the four counts, the prevalence and AP; accuracy and AUC can both look good "
            "while most flags are wrong",
        ),
        baseline="flagging nothing, flagging everything, and flagging at random, whose precision "
        "is the prevalence",
        chapters="5, Choosing a threshold; 4 for rare positives; 6 for chances",
    ),
    "one of many classes": Task(
        lead=(
            "accuracy",
            "the recall of each class that must not be missed",
            "the precision of each class that triggers an action",
            "accuracy on the rows the model is surest of, and their share of all rows",
            "the cost per row: each cell of the confusion matrix times its price",
        ),
        beside=(
            "the confusion matrix, to see which classes are mixed up",
            "macro-F1 or balanced accuracy, and each class's support; accuracy hides rare classes",
        ),
        baseline="always naming the commonest class",
        chapters="9, Many classes",
    ),
    "several labels": Task(
        lead=(
            "Hamming loss, or exact match if only a perfect set will do",
            "the recall of each label",
            "the precision of each label",
            "precision at k, with each row's labels ranked by score",
            "the cost per row, with a threshold for each label",
        ),
        beside=(
            "micro-F1 and the Jaccard score per row",
            "macro-F1 and each label's support; Hamming loss rewards predicting no labels",
        ),
        baseline="giving every row no labels, or the commonest ones",
        chapters="10, Many labels",
    ),
    "a number": Task(
        lead=(
            "MAE, the average miss in the target's own units",
            "how often the forecast is too low, and by how much",
            "how often the forecast is too high, and by how much",
            "NDCG of the rows with the highest forecasts: you need their order",
            "the mean price of the errors; RMSE if the price grows as the error squared",
        ),
        beside=(
            "R² and a plot of the errors",
            "both MAE and RMSE, whose gap points to a few large errors; no MAPE near zero",
        ),
        baseline="always predicting the median (for MAE) or the mean (for RMSE and R²)",
        chapters="11, Regression",
    ),
    "a ranked list": Task(
        lead=(
            "MAP, or NDCG if relevance comes in grades",
            "recall at k, with k as deep as people look",
            "precision at k, with k as deep as people look",
            "NDCG at k, or MRR if one good answer is enough",
            "DCG at k, with each item's value as its gain",
        ),
        beside=(
            "k itself, and how the metric varies between queries",
            "the hit rate, and how many queries have nothing relevant",
        ),
        baseline="showing everyone the most popular items",
        chapters="12, Ranking",
    ),
    "clusters": Task(
        lead=(
            "the mean silhouette",
            "a check by eye that rows which belong together were not split up",
            "the share of rows with a negative silhouette, which sit nearer another cluster",
            "the silhouette at each number of clusters that you could act on",
            "a trial of the action that the clusters drive; no cluster metric knows a price",
        ),
        beside=(
            "Davies–Bouldin, Calinski–Harabasz and a plot; all three metrics favour round clusters",
            "each cluster's size and own silhouette; a few outliers can make a fine-looking split",
        ),
        baseline="the same method on data whose columns were shuffled separately",
        chapters="13, Clustering",
    ),
}


def advice(task: str, balance: str, worry: str, about_people: bool) -> dict[str, str]:
    """The metrics to report, the baseline to beat and the chapters to read."""
    chosen = TASKS[task]
    groups = ", for everyone and for each group of people" * about_people
    return {
        "Lead with": f"{chosen.lead[WORRIES.index(worry)]}{groups}.",
        "Beside it, give": f"{chosen.beside[BALANCES.index(balance)]}.",
        "The baseline to beat": f"{chosen.baseline}.",
        "Read": f"chapter {chosen.chapters}{'; 14 for fairness' * about_people}.",
    }
