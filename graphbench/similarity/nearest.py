"""Each vector's nearest others, by Euclidean distance."""

import math

import numpy as np

MOST_EXACT = 50_000
CELLS_SEARCHED = 12


def nearest(vectors: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """[rows, count] distances and row numbers, nearest first. A row is not its own neighbour.

    Comparing all pairs would take too long above MOST_EXACT rows. There, k-means cuts the rows into
    cells, and a row is compared with those in the cells around its own.
    """
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.neighbors import NearestNeighbors

    count = min(count, len(vectors) - 1)
    if count < 1:
        return np.empty((len(vectors), 0)), np.empty((len(vectors), 0), int)
    # In single precision, the search's own rounding would set equal rows apart.
    vectors = np.ascontiguousarray(vectors, np.float64)
    if len(vectors) <= MOST_EXACT:
        return NearestNeighbors(n_neighbors=count).fit(vectors).kneighbors()

    cut = MiniBatchKMeans(math.isqrt(len(vectors)), n_init=1, max_iter=2, random_state=0)
    cell = cut.fit_predict(vectors)
    sizes = np.bincount(cell, minlength=cut.n_clusters)
    members = np.split(cell.argsort(kind="stable"), sizes.cumsum()[:-1])
    distances, found = np.empty((len(vectors), count)), np.empty((len(vectors), count), int)
    for index in np.flatnonzero(sizes):
        around = np.square(cut.cluster_centers_ - cut.cluster_centers_[index]).sum(1).argsort()
        around = around[(around != index) & (sizes[around] > 0)]
        enough = max(CELLS_SEARCHED, int(np.searchsorted(sizes[around].cumsum(), count)) + 1)
        for own in np.array_split(members[index], -(-sizes[index] // MOST_EXACT)):
            others = np.concatenate([members[each] for each in around[:enough]] or [own[:0]])
            pool = np.concatenate([own, others[:MOST_EXACT]])
            search = NearestNeighbors(n_neighbors=count + 1, algorithm="brute").fit(vectors[pool])
            apart, places = search.kneighbors(vectors[own])
            kept = (pool[places] == own[:, None]).argsort(axis=1, kind="stable")[:, :count]
            distances[own] = np.take_along_axis(apart, kept, 1)
            found[own] = pool[np.take_along_axis(places, kept, 1)]
    return distances, found
