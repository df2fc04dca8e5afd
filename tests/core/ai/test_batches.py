import numpy as np

from maproom.core.ai.batch_network import BatchNetwork
from maproom.core.ai.batches import best_in_groups, distinct_columns


def test_the_best_of_each_group_come_in_order_and_the_earlier_wins_a_tie():
    groups, merits = np.array([1, 0, 1, 0, 1]), np.array([5, 1, 9, 1, 5])
    assert best_in_groups(groups, merits, 2).tolist() == [1, 3, 2, 0]


def test_columns_are_alike_only_if_they_are_in_every_table():
    assert distinct_columns(np.array([7, 7, 8, 7]), np.array([[1, 1, 1, 1], [2, 3, 2, 2]])).tolist() == [0, 1, 2]


def test_a_network_adds_its_biases_and_rectifies_its_hidden_units():
    network = BatchNetwork("512 1024 -1024;\n0 -1024 0;\n\n-256 1024 2048;")
    assert np.allclose(network(np.array([[1, -0.25], [0.5, 2]])), np.tanh([[0.75, 0.25]]))


def test_a_networks_answer_does_not_depend_on_the_order_of_its_sums():
    random = np.random.default_rng(0)
    weights, features = random.integers(-999, 999, 90), random.normal(0, 0.2, (90, 50))
    forwards = BatchNetwork("0 " + " ".join(map(str, weights)))(features)
    backwards = BatchNetwork("0 " + " ".join(map(str, weights[::-1])))(features[::-1])
    assert np.array_equal(forwards, backwards)
