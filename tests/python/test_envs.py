import math

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sulco

NAMES = ["sulco/Waypoints-v0", "sulco/Slope-v0"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAMES)
def test_gymnasiums_checker_passes_without_a_warning(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode))
@pytest.mark.parametrize("name", NAMES)
def test_the_native_vector_is_gymnasiums_own_over_single_environments(name, mode):
    native = gymnasium.make_vec(name, 3, max_episode_steps=4, autoreset_mode=mode, workers=2)
    makers = [lambda: gymnasium.make(name, max_episode_steps=4)] * 3
    plain = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=mode)
    assert isinstance(native, sulco.envs.VectorEnv)

    def reset(seed=None, mask=None):
        first, second = (
            each.reset(seed=seed, options=None if mask is None else {"reset_mask": mask})[0]
            for each in (native, plain)
        )
        assert (first == second).all()

    reset(seed=7)
    native.action_space.seed(0)
    for step in range(11):
        if step == 2:
            reset(mask=np.array([False, True, False]))
        actions = native.action_space.sample()
        (*ours, our_info), (*theirs, their_info) = native.step(actions), plain.step(actions)
        for mine, other in zip(ours, theirs, strict=True):
            assert (mine == other).all()
        assert our_info.keys() == their_info.keys()
        if "final_obs" in our_info:
            np.testing.assert_equal(our_info["final_obs"].tolist(), their_info["final_obs"].tolist())
        if mode == mode.DISABLED and ours[3].any():
            reset(mask=ours[3])


def test_soils_are_drawn_within_their_scatter():
    envs = gymnasium.make_vec(NAMES[0], 12, soils=["grc1"], scatter=0.1)
    envs.reset(seed=0)
    shares = [envs.task.batch.world(i).terrain.soil().kphi / sulco.soils.grc1.kphi for i in range(12)]
    assert len(set(shares)) == 12
    assert 0.9 <= min(shares) < 1 < max(shares) <= 1.1


@pytest.mark.parametrize("soil", ["lete_sand", sulco.soils.lete_sand])
def test_one_soil_needs_no_list(soil):
    env = gymnasium.make(NAMES[0], soils=soil, scatter=0)
    env.reset(seed=0)
    assert env.unwrapped.world.terrain.soil().kphi == sulco.soils.lete_sand.kphi


def play(env, steer):
    observation, _ = env.reset(seed=3)
    total = 0
    while True:
        observation, reward, terminated, truncated, info = env.step(np.float32([1, steer(observation)]))
        total += reward
        if terminated or truncated:
            return total, info


def test_steering_at_the_waypoints_wins():
    total, info = play(gymnasium.make(NAMES[0], energy_cost=0), lambda seen: 3 * math.atan2(seen[1], seen[0]))
    assert info["is_success"]
    assert 3 + 3 * 2.5 < total < 3 + 3 * 5.5


def test_steering_uphill_wins_and_downhill_loses():
    env = gymnasium.make(NAMES[1], slopes=(0.15, 0.15), energy_cost=0, soils=["lete_sand"])
    total, info = play(env, lambda seen: 3 * math.atan2(seen[1], seen[0]))
    assert info["is_success"]
    assert total == pytest.approx(2, abs=0.05)
    assert env.unwrapped.world.terrain.height(info["position"][:2]) == pytest.approx(1, abs=0.05)
    total, info = play(env, lambda seen: 3 * math.atan2(-seen[1], -seen[0]))
    assert not info["is_success"]
    assert total == pytest.approx(-2, abs=0.05)


def test_bad_actions_are_refused_before_any_world_moves():
    envs = gymnasium.make_vec(NAMES[0], 2)
    with pytest.raises(sulco.Error, match="reset"):
        envs.step(np.zeros((2, 2)))
    envs.reset(seed=0)
    for actions in (np.zeros((3, 2)), np.zeros(2), [[1, 0], [math.nan, 0]]):
        with pytest.raises(sulco.Error):
            envs.step(actions)
    assert envs.task.batch.world(0).time == 0


def test_a_world_of_a_batch_outlives_its_reset():
    batch = sulco.Batch("viper", 2)
    batch.reset([0, 1], [{}, {}], [{}, {}])
    old = batch.world(1)
    batch.step([[1, 0, 0]] * 2, count=6)
    with pytest.raises(sulco.Error, match="index"):
        batch.reset([1, 2], [{}, {}], [{}, {}])
    assert batch.world(1).time == pytest.approx(0.1)
    batch.reset([1], [{}], [{}])
    assert (old.time, batch.world(1).time) == pytest.approx((0.1, 0))
    batch.world(0).rovers[0].remove()
    with pytest.raises(sulco.Error, match="stale"):
        batch.step(np.zeros((2, 3)))
