"""What the command line asked for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    only: tuple[str, ...] = ()  # Parts of workload names; none means every workload.
    skip: tuple[str, ...] = ()  # Peers to leave out.
    quick: bool = False

    def wants(self, workload: str) -> bool:
        return not self.only or any(part in workload for part in self.only)

    @property
    def rounds(self) -> int:
        return 3 if self.quick else 9
