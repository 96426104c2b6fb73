"""What was done in one phase. The rules judge these, and change nothing."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.combat.after_combat import ResultCheck
from vassal_umpire.plugins.hexgame.combat.judge_attack import JudgedAttack
from vassal_umpire.plugins.hexgame.combat.retreats import Retreat
from vassal_umpire.plugins.hexgame.combat.undeclared import UndeclaredCombat
from vassal_umpire.plugins.hexgame.movement.journeys import AwaitingRemoval, MovementPhase
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase


class Explanation(Enum):
    """For a change that is not an ordinary move."""

    RESULT = auto()  # of a combat or an overrun
    FAULTY_ATTACK = auto()  # it followed an illegal attack, and is part of that one mistake
    DOUBTFUL_ATTACK = auto()
    UNDECLARED_COMBAT = auto()
    GAP = auto()  # between two logs


class Overruns(Protocol):
    """Fighting in the course of movement, which a game's own code reconstructs."""

    @property
    def explained(self) -> Sequence[UnitChange]: ...

    @property
    def checks(self) -> Sequence[ResultCheck]:
        """Of those that were rolled for."""

    @property
    def declarations(self) -> Sequence[Declaration]: ...


class PhaseActions(NamedTuple):
    phase: Phase
    movement: MovementPhase
    attacks: tuple[JudgedAttack, ...]
    unplaced: tuple[Declaration, ...]  # rolled for, though nothing shows a hex that could be attacked
    overruns: Overruns | None
    undeclared: tuple[UndeclaredCombat, ...]
    retreats: tuple[Retreat, ...]
    awaiting_removal: AwaitingRemoval  # when the phase ends
    explained: Mapping[UnitChange, Explanation]
