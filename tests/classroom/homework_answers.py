"""A student's answers to the homework, by other routes than the model answers take."""

RIGHT = {
    "highest_threshold": """
def highest_threshold(ill, reading, recall):
    return np.sort(reading[ill])[::-1][int(np.ceil(recall * ill.sum())) - 1]
""",
    "threshold": "threshold = highest_threshold(study.ill.values, study.a0.values, .9)",
    "precision_at": """
def precision_at(ill, called, prevalence):
    weight = np.where(ill, prevalence / ill.sum(), (1 - prevalence) / (~ill).sum())
    return np.average(ill[called], weights=weight[called])
""",
    "precision_in_clinic": """
precision_in_clinic = precision_at(study.ill, study.a0 >= threshold, 0.02)
""",
    "segment_chances": """
def segment_chances(real, k):
    n = len(real)
    table = np.zeros((n, n))
    for i in range(n):
        for j in sorted(range(n), key=lambda j: sum((real[j] - real[i]) ** 2))[1:][:k]:
            table[i, j] += 1
            table[j, i] += 1
    return table / (n * k)
""",
    "share_flagged": """
def share_flagged(real, k, threshold):
    x = real[:, 0]
    low, high = np.minimum.outer(x, x), np.maximum.outer(x, x)
    span = np.where(high > low, high - low, 1)
    above = np.where(low >= threshold, 1, np.clip((high - threshold) / span, 0, 1))
    return (segment_chances(real, k) * above).sum() / 2
""",
    "synthetic_recall": """
synthetic_recall = share_flagged(study[study.ill][["a0", "a1"]].values, 5, threshold)
""",
    "free_length": """
from math import dist

def feet(a, b, others):
    ab = dist(a, b)
    inside = [t for t in others if dist(a, t) < ab and dist(b, t) < ab]
    return [(dist(a, t) ** 2 - dist(b, t) ** 2 + ab**2) / (2 * ab**2) for t in inside]

def free_length(a, b, others, margin):
    u = feet(a, b, others)
    if not u:
        return dist(a, b)
    start, end = min(u) - margin * min(u), max(u) + margin * (1 - max(u))
    return dist(a, b) * (1 - (end - start))
""",
    "length_kept": """
sums = [sum(free_length(*pair, majority, m) for pair in pairs) for m in (0.5, 0.1)]
length_kept = sums[0] / sums[1]
""",
    # Right, though its division by zero makes NumPy warn.
    "turning_point": """
def turning_point(a, b, t):
    return np.sum((t - a) ** 2) / np.maximum(2 * np.sum((t - a) * (b - a)), 0)
""",
    "unsafe_share": """
def walk(a, b, others):
    safe, unsafe = 0, 0.5
    for _ in range(40):
        middle = (safe + unsafe) / 2
        place = a + middle * (b - a)
        if np.linalg.norm(others - place, axis=1).min() < dist(a, place):
            unsafe = middle
        else:
            safe = middle
    return unsafe

def unsafe_share(a, b, others):
    return 1 - walk(a, b, others) - walk(b, a, others)
""",
    "unsafe_chance": """
unsafe_chance = sum(unsafe_share(a, b, majority) for a, b in pairs) / len(pairs)
""",
    "smallest_margin": """
def smallest_margin(a, b, others):
    needs = [0]
    for p, q in [(a, b), (b, a)]:
        if (safe := walk(p, q, others)) < 0.5:
            needs.append(1 - safe / min(feet(p, q, others)))
    return max(needs)
""",
    "mean_margin": """
mean_margin = sum(smallest_margin(a, b, majority) for a, b in pairs) / len(pairs)
""",
    "assign_folds": """
def assign_folds(patient, ill, n_folds):
    queue = sorted(set(zip(ill, patient)))
    folds = {who: place % n_folds for place, (_, who) in enumerate(queue)}
    return [folds[who] for who in patient]
""",
    "threshold_after": """
def threshold_after(trained, prevalence, miss):
    risk = 1 / (1 + miss)
    ill, healthy = trained / prevalence, (1 - trained) / (1 - prevalence)
    return risk * ill / (risk * ill + (1 - risk) * healthy)
""",
    "smote_threshold": "smote_threshold = threshold_after(0.5, people.ill.mean(), 12)",
    "break_even": """
def break_even(ill, first, second):
    misses = [int((ill & ~called).sum()) for called in (first, second)]
    alarms = [int((~ill & called).sum()) for called in (first, second)]
    if misses[0] == misses[1]:
        return np.nan
    cost = (alarms[1] - alarms[0]) / (misses[0] - misses[1])
    return cost if cost > 0 else np.nan
""",
    "even_miss": """
even_miss = break_even(people.ill, people.plain > 0.5, people.smote > 0.5)
""",
    "cost_difference": """
def cost_difference(ill, first, second, fold, miss):
    def costs(called):
        each = pd.Series(miss * (ill & ~called) + (called & ~ill))
        return 100 * each.groupby(fold).mean()
    d = costs(second) - costs(first)
    return d.mean(), d.std() * (1 / len(d) + 1 / (len(d) - 1)) ** 0.5
""",
    "extra_cost": """
rules = people.plain > 1 / (1 + 12), people.smote > 0.5
extra_cost, error = cost_difference(people.ill, *rules, people.fold, 12)
""",
    "extra_error": "extra_error = error",
}

# Each of these passes the open test, so only a hidden one can catch it.
SLIPS = {
    "highest_threshold": ("np.ceil", "np.floor"),
    "precision_at": ("(~ill).sum()", "ill.sum()"),
    "segment_chances": ("(real[j] - real[i]) ** 2", "abs(real[j] - real[i])"),
    "share_flagged": ("low >= threshold", "low > threshold"),
    "free_length": (" and dist(b, t) < ab", ""),
    "turning_point": ("np.maximum(2 * np.sum((t - a) * (b - a)), 0)", "(2 * t @ b)"),
    "unsafe_share": ("others - place", "others[:1] - place"),
    "smallest_margin": ("needs = [0]", "needs = [-9]"),
    "assign_folds": ("place % n_folds", "[place, who][n_folds > 2] % n_folds"),
    "threshold_after": ("(1 - trained) /", "(0.9 if trained < 0.5 else 0.5) /"),
    "break_even": ("cost if cost > 0 else np.nan", "cost"),
    "cost_difference": ("1 / (len(d) - 1)", "1"),
}
WRONG = {name: RIGHT[name].replace(*slip) for name, slip in SLIPS.items()}


def answer(notebook, answers):
    """Type the answers into the cells that they are for."""
    for cell in notebook.cells:
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell.source = answers.get(name, cell.source)
    return notebook
