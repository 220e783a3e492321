"""Why the server itself may stop a request, before or outside Django."""

from enum import StrEnum


class Obstacle(StrEnum):
    STALLED = "its body stood still"
    TOO_MANY = "too many were waiting"
    NO_ROOM = "the disk is full"
    TOO_SLOW = "it took too long"
    TOO_MUCH_MEMORY = "it took too much memory"
    BROKEN_OFF = "its process ended"


class Stopped(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle
