"""A campaign of five heroes, three kinds of write, and traps that stop one inside its transaction."""

from dataclasses import dataclass
from uuid import uuid4

from django.urls import reverse

from campaign.actions.campaigns import create_campaign
from campaign.models import Role
from characters.creation.actions import create_character
from characters.gear import purse, shop
from characters.models import Item, LedgerEntry
from rolls.models import Attempt
from tests.cast import ASLAUG, make_user
from tests.faults.site import Person, form
from tests.setup.databases import sql
from tests.table.evening import Evening

HALFWAY, AT_COMMIT = 1, 2

# Whoever holds the advisory lock (place, campaign) stops that campaign's writes at that place. Halfway is
# after the third award of five, once a purchase is paid and stacked, and at an attack's first roll.
TRAPS = f"""
CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE campaign int := (SELECT campaign_id FROM campaign_logentry WHERE id = NEW.entry_id);
BEGIN
    IF TG_ARGV[1] = 'third' AND (SELECT count(*) FROM characters_ledgerentry
        WHERE currency = 'fate' AND xmin = (SELECT xmin FROM characters_ledgerentry WHERE id = NEW.id)) < 3
    THEN RETURN NULL; END IF;
    PERFORM pg_advisory_lock_shared(TG_ARGV[0]::int, campaign);
    PERFORM pg_advisory_unlock_shared(TG_ARGV[0]::int, campaign);
    RETURN NULL;
END $$;
CREATE TRIGGER halfway AFTER INSERT ON characters_ledgerentry
    FOR EACH ROW EXECUTE FUNCTION trap({HALFWAY}, 'third');
CREATE TRIGGER halfway AFTER INSERT ON characters_itemchange FOR EACH ROW EXECUTE FUNCTION trap({HALFWAY});
CREATE TRIGGER halfway AFTER INSERT ON rolls_roll FOR EACH ROW EXECUTE FUNCTION trap({HALFWAY});
CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON characters_ledgerentry INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION trap({AT_COMMIT});
CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON rolls_roll INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION trap({AT_COMMIT});
"""


def waiting_for(lock):
    """How many transactions wait: for "advisory" in a trap, and for any "%" lock behind another too."""
    [(count,)] = sql(
        f"SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND wait_event LIKE '{lock}'"
    )
    return count


@dataclass(frozen=True)
class Write:
    """One filled-in form. To send it again is a retry."""

    kind: str
    person: Person
    path: str
    data: dict

    def send(self, server):
        return self.person.post(server, self.path, self.data).status_code


class Group:
    KINDS = ("award", "purchase", "attack")

    def __init__(self, players=1):
        self.campaign = create_campaign(make_user(uuid4().hex), "Lindormens torn")
        self.gm, self.id = self.campaign.members.get(), self.campaign.pk
        seats = [
            self.campaign.members.create(user=make_user(uuid4().hex), role=Role.PLAYER)
            for _ in range(players)
        ]
        self.owner, self.other = seats[0], seats[-1]
        self.heroes = [create_character(seats[n % players], f"Hjälte {n}", ASLAUG) for n in range(5)]
        purse.set_purse(self.gm, self.heroes[0], 1_000_000)
        shop.buy_item(self.gm, self.heroes[0], "weapons", "dagger", gift=True)
        self.foe = Evening(self, []).foe(life=9000, defence=1)
        self.master, self.players = Person(self.gm), [Person(seat) for seat in seats]

    def write(self, kind):
        hero = self.heroes[0]
        person, route, args, data = {
            "award": (
                self.master,
                "home:award",
                [self.id],
                {"characters": [each.pk for each in self.heroes], "fate": 1},
            ),
            "purchase": (
                self.players[0],
                "characters:buy_item",
                [hero.pk],
                {"table": "items", "key": "rope", "quantity": 1},
            ),
            "attack": (
                self.master,
                "table:attack",
                [self.id, hero.uid],
                {"key": "melee/dagger/0/", "target_ids": str(self.foe.uid)},
            ),
        }[kind]
        return Write(kind, person, reverse(route, args=args), form(data))

    def done(self):
        """How many writes of each kind are there. Each is counted in several ways, which must agree."""
        log, ledger = (
            self.campaign.log.unfiltered(),
            LedgerEntry.objects.filter(entry__campaign=self.campaign),
        )
        ropes = Item.objects.filter(creature=self.heroes[0], key="rope").first()
        counts = {
            "award": {
                *(ledger.filter(creature=hero, currency="fate").count() for hero in self.heroes),
                log.filter(kind="award", text_en__contains="fate").count() / 5,
            },
            "purchase": {
                ropes.quantity if ropes else 0,
                ledger.filter(currency="copper", amount__lt=0).count(),
            },
            "attack": {
                log.filter(play__isnull=False).count(),
                Attempt.objects.filter(roll__entry__campaign=self.campaign, roll__purpose="attack").count(),
            },
        }
        assert all(len(ways) == 1 for ways in counts.values()), f"Half done: {counts}"
        return {kind: ways.pop() for kind, ways in counts.items()}

    def revisions(self):
        """The GM's and the players'."""
        self.campaign.refresh_from_db()
        return self.campaign.gm_revision, self.campaign.public_revision
