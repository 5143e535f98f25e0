"""Any game as a PettingZoo environment, in which agents act by turns. It needs PettingZoo."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from .game import Game
from .learn import Batch
from .position import Position

__all__ = ["Environment", "env"]

_LARGEST = float(np.finfo(np.float32).max)


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are the sides. One acts several times in a row where a move has stages."""

    def __init__(
        self,
        game: Game | str | os.PathLike[str] = "chess",
        *,
        start: Position | None = None,
        ply_limit: int | None = 1000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self._batch = Batch(game, 1, start=start, ply_limit=ply_limit, restart=False)
        self.encoding = self._batch.encoding
        self.render_mode = render_mode
        self.metadata = {
            "name": f"boardgraph_{self.encoding.game.name}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = list(self.encoding.game.sides)
        count, shape = self.encoding.action_count, self.encoding.shape
        self.action_spaces = {side: spaces.Discrete(count) for side in self.possible_agents}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=spaces.Box(0, _LARGEST, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for side in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def position(self) -> Position:
        """A copy of the position, with the moves that have been finished."""
        return self._batch.position(0)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so the seed changes nothing."""
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._last = self._batch.reset()
        self._publish()

    def _publish(self) -> None:
        last = self._last
        self.agent_selection = self.possible_agents[last.sides[0]]
        self.rewards = dict(zip(self.possible_agents, last.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(last.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(last.truncated[0]))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        is_to_act = self.possible_agents.index(agent) == self._last.sides[0]
        return {
            "observation": self._batch.observe()[0],
            "action_mask": (self._last.masks[0] & is_to_act).astype(np.int8),
        }

    def step(self, action: int | None) -> None:
        """An illegal action raises IllegalMoveError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or action < 0:
            raise ValueError(f"{agent} must act, and {action} is no action")
        self._last = self._batch.step([action])
        self._cumulative_rewards[agent] = 0.0
        self._publish()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position())
        return str(self.position()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: Game | str | os.PathLike[str] = "chess", **options: Any) -> AECEnv:
    """An Environment, in PettingZoo's wrapper that checks the order of calls."""
    return wrappers.OrderEnforcingWrapper(Environment(game, **options))
