from uuid import UUID, uuid4

from django.db import models
from django.db.models import F, Func, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import SWEDISH
from campaign.models import Campaign, Member
from characters.models import Creature
from rules.space.reach import Stand
from rules.space.shapes import SQUARE, Grid, Point
from rules.text import Text

MAX_NAME = 100
MAX_PIN_TEXT = 2000
MIN_SQUARE, MAX_SQUARE = 0.5, 100_000


class Fog(models.TextChoices):
    SIGHT = "sight"
    HAND = "hand"
    NONE = "none"


class Lighting(models.TextChoices):
    BRIGHT = "bright"
    DARK = "dark"


class Map(models.Model):
    """Lengths are metres from its top left corner, and areas are Well-Known Text."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=MAX_NAME, db_collation=SWEDISH)
    width = models.FloatField()
    height = models.FloatField()
    square = models.FloatField(default=SQUARE)
    has_grid = models.BooleanField(default=True)
    grid_x = models.FloatField(default=0)
    grid_y = models.FloatField(default=0)
    # Of its picture. Both are 0 if it has none.
    pixels_across = models.PositiveIntegerField(default=0)
    pixels_down = models.PositiveIntegerField(default=0)
    # A `rules.space.layout.Layout`. What is worked out from it is cached by the key, which changes with it.
    layout = models.JSONField(default=dict)
    layout_key = models.UUIDField(default=uuid4)
    # Names its tiles in a browser's cache.
    picture_key = models.UUIDField(default=uuid4)
    # What the import left out, each in both languages.
    stored_warnings = models.JSONField(default=list)
    fog = models.CharField(max_length=10, choices=Fog, default=Fog.SIGHT)
    light = models.CharField(max_length=10, choices=Lighting, default=Lighting.BRIGHT)
    shown = models.BooleanField(default=False)
    # Players may look at it while it is not shown.
    in_atlas = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    open_doors = models.JSONField(default=list)
    # Whether each was open when the party last saw it.
    seen_doors = models.JSONField(default=dict)
    # What the party sees now, and a digest of all that it followed from. See `maps.seeing`.
    # `bright` is blank where no light is dim.
    sight = models.TextField(default="")
    bright = models.TextField(default="")
    sight_key = models.CharField(max_length=32, default="")
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(shown=True), name="one_map_shown")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table:table", args=[self.campaign_id]) + ("" if self.shown else f"?map={self.pk}")

    def name_for(self, *, gm: bool) -> str:
        """A file's name or a dungeon's title may give the plot away."""
        return self.name if gm or self.in_atlas else str(Text("The map", "Kartan"))

    @property
    def grid(self) -> Grid:
        return Grid(self.square, self.grid_x, self.grid_y)

    @property
    def has_picture(self) -> bool:
        return bool(self.pixels_across)

    @property
    def is_open_to_players(self) -> bool:
        return self.shown or self.in_atlas

    @property
    def warnings(self) -> list[Text]:
        return [Text(*pair) for pair in self.stored_warnings]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height


class Tile(models.Model):
    """A part of a map's picture. Level 0 has all its pixels, and each further one half as many across."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="tiles", db_index=False)
    level = models.PositiveSmallIntegerField()
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    image = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["map", "level", "column", "row"], name="one_tile_per_place")
        ]

    def __str__(self) -> str:
        return f"{self.level}/{self.column}/{self.row}"


class Sector(models.Model):
    """What has been explored of one part of a map, so that a move rewrites and sends only what lies near."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="sectors", db_index=False)
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    explored = models.TextField()
    # Short enough for a browser to add up.
    digest = models.GeneratedField(
        expression=Func(F("explored"), template="hashtextextended(%(expressions)s, 0) & 1099511627775"),
        output_field=models.BigIntegerField(),
        db_persist=True,
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "column", "row"], name="one_sector_per_place")]

    def __str__(self) -> str:
        return f"{self.column}/{self.row}"


class OnTheMap(models.Model):
    # The row stays, for the sake of undo.
    removed = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Piece(OnTheMap):
    map = models.ForeignKey(Map, models.CASCADE, related_name="pieces", db_index=False)
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="pieces")
    x = models.FloatField()
    y = models.FloatField()
    squares = models.PositiveSmallIntegerField(default=1)
    moved_at = models.DateTimeField(default=timezone.now)
    # The turn of a fight that it last moved in, and how far and which ways it went in that turn.
    turn = models.CharField(max_length=40, default="")
    metres = models.FloatField(default=0)
    trail = models.JSONField(default=list)
    # The rest is for monsters. The GM hides one; whether it is in sight follows.
    hidden = models.BooleanField(default=False)
    in_sight = models.BooleanField(default=False)
    was_seen = models.BooleanField(default=False)
    was_down = models.BooleanField(default=False)  # When it went out of sight.
    at_peace = models.BooleanField(default=False, db_default=False)  # No fight with it is offered.

    # Its creature's, set by `maps.loaders.pieces`.
    uid: UUID
    is_monster: bool

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "creature"], name="one_piece_per_creature")]

    def __str__(self) -> str:
        return f"{self.creature_id} at {self.at}"

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def is_seen(self) -> bool:
        return self.in_sight or not self.is_monster

    def stand(self, square: float) -> Stand:
        return Stand(self.at, self.squares, square)


class Pin(OnTheMap):
    """A note, or a way to another map. `journal.models.PagePin` leads it to a page."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="pins")
    x = models.FloatField()
    y = models.FloatField()
    label = models.CharField(max_length=MAX_NAME)
    text = models.CharField(max_length=MAX_PIN_TEXT, blank=True)
    secret = models.BooleanField(default=True)
    leads_to = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.label


class Scribble(OnTheMap):
    map = models.ForeignKey(Map, models.CASCADE, related_name="scribbles")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # A GM's may tell of what the party has not seen.
    by_gm = models.BooleanField()
    points = models.JSONField()

    def __str__(self) -> str:
        return f"Scribble {self.pk}"


class Step(models.Model):
    """One of a map's latest changes, with what it takes to undo it. They are too many for the log."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="steps")
    actor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # By "model:id", the fields as they were.
    rows = models.JSONField()
    # By part of the layout, what was added and what was removed.
    built = models.JSONField()
    uncovered = models.TextField()
    covered = models.TextField()

    def __str__(self) -> str:
        return f"Step {self.pk}"
