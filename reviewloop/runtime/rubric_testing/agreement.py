"""How a checker's verdicts agree with known answers."""

from dataclasses import dataclass


@dataclass
class Agreement:
    caught: int = 0
    missed: int = 0
    false_alarms: int = 0
    rightly_passed: int = 0

    def count(self, *, flawed: bool, flagged: bool) -> None:
        self.caught += flawed and flagged
        self.missed += flawed and not flagged
        self.false_alarms += flagged and not flawed
        self.rightly_passed += not flagged and not flawed

    @property
    def total(self) -> int:
        return self.agreed + self.missed + self.false_alarms

    @property
    def agreed(self) -> int:
        return self.caught + self.rightly_passed

    @property
    def kappa(self) -> float | None:
        """Cohen's: 1 is full agreement, and 0 what guessing gets. None if both sides give only one answer."""
        flawed = self.caught + self.missed
        flagged = self.caught + self.false_alarms
        by_chance = flawed * flagged + (self.total - flawed) * (self.total - flagged)
        room = self.total**2 - by_chance
        return (self.agreed * self.total - by_chance) / room if room else None
