# SPDX-License-Identifier: GPL-2.0-or-later
import gc
import pickle
from pathlib import Path

import numpy as np
import pytest
import wsn_ids
from conftest import PLUGIN
from sklearn.tree import DecisionTreeClassifier

gymnasium = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env

NAMES = ["wsn_ids/Defend-v0", "wsn_ids/Attack-v0"]
SEIZING = {"attack.head_probability": 1}


@pytest.fixture
def make():
    made = []

    def make(name, **keywords):
        made.append(gymnasium.make(name, scenario="small.toml", **keywords))
        return made[-1]

    yield make
    for env in made:
        env.close()


def play(env, seed, policy):
    seen, info = env.reset(seed=seed)
    steps = [(seen, None, info)]
    over = False
    while not over:
        seen, reward, died, ended, info = env.step(policy(seen))
        steps.append((seen, reward, info))
        over = died or ended
    observations, rewards, infos = zip(*steps, strict=True)
    return np.array(observations), np.array(rewards[1:]), infos


def always(choice):
    return lambda seen: np.full(len(seen), choice)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checks(name, make):
    check_env(make(name).unwrapped)


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_repeats_whatever_came_before(name, make):
    env = make(name)
    other = play(env, 8, always(1))[0]
    first = play(env, 7, always(1))[0]
    assert np.array_equal(first, play(make(name), 7, always(1))[0])
    assert not np.array_equal(first, other)


def test_the_defender_sees_the_reported_view_of_the_same_run(make):
    env = make(NAMES[0])
    seen, rewards, _ = play(env, 5, always(0))
    settings = {"ids.response": "isolate", "ids.evidence_threshold": 1000}
    run = wsn_ids.run("small.toml", seed=5, set=settings, no_report=True)
    columns = env.unwrapped.columns[:-1]
    assert not set(columns) & set(run.reported.attrs["truth"])
    expected = (
        run.reported[columns].fillna({"head_id": -1}).fillna(0).to_numpy(np.float32)
    )
    assert np.array_equal(seen[..., :-1].reshape(expected.shape), expected)
    assert rewards == pytest.approx(
        (run.rounds.delivered / run.rounds.sensed)[1:].to_numpy()
    )


def test_the_right_blacklist_earns_more_than_none_or_all(make):
    env = make(NAMES[0], set=SEIZING)
    right = play(env, 1, lambda seen: np.arange(30) < 4)
    everyone = play(env, 1, always(1))
    assert right[1].mean() > 0.95
    assert play(env, 1, always(0))[1].mean() < 0.6
    assert everyone[1].mean() < 0.05
    assert everyone[2][-1]["honest_blacklisted"] == 1
    assert right[0][-1, :, -1].tolist() == [1] * 4 + [0] * 26


@pytest.mark.parametrize("model", [None, DecisionTreeClassifier(), "watchdog"])
def test_attackers_do_harm_until_they_hear_their_names(model, make):
    env = make(NAMES[1], model=model)
    listed, head = map(env.unwrapped.columns.index, ["blacklisted", "is_head"])
    seen, harm, _ = play(env, 3, always(2))
    assert seen[1:, :, head].all() and harm[0] > 0.3
    assert not seen[1, :, listed].any() and seen[-1, :, listed].all()
    assert harm[-5:].mean() < 0.05

    seen, harm, _ = play(env, 3, always(0))
    assert not seen[..., listed].any() and harm.mean() < 0.05
    assert play(env, 3, always(1))[0][..., head].mean() < 0.15


def test_the_detector_never_meets_the_network_that_it_learned_from(make):
    env = make(NAMES[1])
    assert env.reset(seed=1)[1]["seed"] != 1
    assert env.reset(seed=2)[1]["seed"] == 2


def test_an_episode_ends_when_the_network_dies(make):
    env = make(NAMES[0], set={"energy.initial_j": 3})
    env.reset(seed=1)
    outcome = (False, False)
    while outcome == (False, False):
        outcome = env.step(np.zeros(30))[2:4]
    assert outcome == (True, False)
    with pytest.raises(wsn_ids.BadInput, match="Call reset"):
        env.step(np.zeros(30))
    with pytest.raises(wsn_ids.BadInput, match="ends with its first round"):
        make(NAMES[0], set={"energy.initial_j": 0.01}).reset()


def test_a_wrong_action_is_refused_and_the_episode_goes_on(make):
    env = make(NAMES[0]).unwrapped
    env.reset(seed=1)
    for action in (np.zeros(29), np.full(30, 2), np.full(30, 0.5), np.full(30, np.nan)):
        with pytest.raises(wsn_ids.BadInput, match="30 whole numbers"):
            env.step(action)
    assert env.step([False] * 30)[4]["round"] == 2


def test_a_second_live_simulation_is_an_error_that_spares_the_first(make):
    first = make(NAMES[0])
    whole = play(first, 4, always(0))[0]
    first.reset(seed=4)
    second = make(NAMES[1])
    for start in (second.reset, lambda: wsn_ids.run("small.toml")):
        with pytest.raises(wsn_ids.BadInput, match="one simulator"):
            start()
    assert np.array_equal(first.step(np.zeros(30))[0], whole[1])
    first.close()
    second.reset()


def test_a_live_environment_leaves_the_making_of_others_alone(make):
    make(NAMES[1], model=DecisionTreeClassifier(), plugin=PLUGIN).reset()
    make(NAMES[1], model=DecisionTreeClassifier())
    copy = pickle.loads(pickle.dumps(make(NAMES[0]).unwrapped))
    assert "swallowed" not in copy.columns


def test_an_environment_that_is_dropped_frees_the_simulator(make):
    gymnasium.make(NAMES[0], scenario="small.toml").reset()
    assert make(NAMES[0]).reset()[1]["round"] == 1


@pytest.mark.parametrize("context", ["fork", "spawn"])
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.filterwarnings("ignore:.*fork")
def test_they_run_in_processes_of_their_own(name, context, make):
    live = make(name)
    alone = live.reset(seed=11)[0]
    envs = gymnasium.make_vec(
        name, 2, "async", vector_kwargs={"context": context}, scenario="small.toml"
    )
    try:
        assert np.array_equal(envs.reset(seed=10)[0][1], alone)
        ends = sum(envs.step(envs.action_space.sample())[3].sum() for _ in range(30))
        assert ends == 2
    finally:
        envs.close()


def test_a_plugins_counter_is_observed(make):
    env = make(NAMES[0], plugin=PLUGIN, set={"attack.type": "swallow", **SEIZING})
    seen = env.reset(seed=1)[0]
    assert seen[:4, env.unwrapped.columns.index("swallowed")].min() > 0


@pytest.mark.parametrize("name", NAMES)
def test_resets_leave_memory_flat(name, make):
    env = make(name, set={"traffic.packets_per_round": 1})

    def resident_kib_after(resets):
        for seed in range(resets):
            env.reset(seed=seed)
        gc.collect()
        return 4 * int(Path("/proc/self/statm").read_text().split()[1])

    settled = resident_kib_after(200)
    assert resident_kib_after(2000) - settled < 500
