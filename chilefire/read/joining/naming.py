"""Settling which region each figure is of, across all the tables of a file."""

from collections import Counter

import pandas as pd

from chilefire.core.errors import ChilefireError
from chilefire.core.words import Message
from chilefire.read.facts import KEY, UNASSIGNED
from chilefire.read.figures import TOTAL
from chilefire.read.knowledge.gazetteer import gazetteer_of
from chilefire.read.knowledge.meaning import meaning, without_measure
from chilefire.read.knowledge.places import is_place
from chilefire.read.knowledge.publishers import Publisher
from chilefire.read.layout.regions import UNLABELLED, spelling
from chilefire.read.parts.part import Part
from chilefire.read.parts.rivals import adds_up
from chilefire.read.text import fold


def regions_of(parts: list[Part]) -> list[str]:
    labels = dict.fromkeys(label for part in parts for label in part.facts.region.unique())
    return [label for label in labels if label not in (TOTAL, UNASSIGNED)]


def rename(part: Part, names: dict[str, str]) -> None:
    """Labels that become one, such as a region and its islands, are added up."""
    labels = part.facts.region.unique()
    new = {label: names.get(label, label) for label in labels}
    if any(label != name for label, name in new.items()):
        facts = part.facts.assign(region=part.facts.region.map(new))
        if len(set(new.values())) < len(new):
            facts = facts.groupby(KEY, sort=False).value.sum(min_count=1).reset_index()
        part.facts = facts
    part.mismatches = [row._replace(region=names.get(row.region, row.region)) for row in part.mismatches]


def name_unlabelled_groups(parts: list[Part]) -> None:
    """A group of comunas whose region was left out gets the region that the other tables put them under."""
    for part in parts:
        for label in [label for label in part.facts.region.unique() if label.startswith(UNLABELLED)]:
            members = part.members.get(label, set())
            votes: Counter[str] = Counter()
            for other in parts:
                for name, places in other.members.items():
                    if name not in part.members and not name.startswith(UNLABELLED):
                        votes[name] += len(places & members) * 2 > len(members)
            name = votes.most_common(1)[0][0] if +votes else UNASSIGNED
            rename(part, {label: name})
            part.reading.details.append(Message("read.group_named", region=name))


def name_by_captions(parts: list[Part], *, asked: bool) -> None:
    """Tables without regions, each for the same seasons, are of the places that their sheets or titles name."""
    plain = [part for part in parts if (part.facts.region == TOTAL).all()]
    if len(plain) < 2:
        return
    for kind in (1, 0):
        names = [_place_in(part.captions[kind]) for part in plain]
        distinct = set(filter(None, names))
        known = sum(map(is_place, distinct)) * 2 >= len(distinct)
        has_total = any(meaning(part.captions[kind]).is_total for part in plain)
        if len(distinct) > 1 and (known or asked or (has_total and _last_adds_up(plain, names))):
            for part, name in zip(plain, names, strict=True):
                if name:
                    rename(part, {TOTAL: name})
                    part.reading.details.append(Message("read.region_by_caption", region=name))
            return


def _place_in(caption: str) -> str:
    if caption and is_place(caption):
        return caption.strip()
    name = without_measure(caption).strip("0123456789 -–/,")
    first, _, rest = name.partition(" ")
    return rest.strip(": ") if rest and meaning(first).place_rank is not None and is_place(rest) else name


def _last_adds_up(parts: list[Part], names: list[str]) -> bool:
    facts = pd.concat([part.facts.assign(whole=not name) for part, name in zip(parts, names, strict=True)])
    sums = facts.pivot_table("value", KEY[1:], "whole", "sum").fillna(0)
    return sums.shape[1] == 2 and adds_up(sums[False].to_numpy(), sums[True].to_numpy(), 0.02)


def use_codes(parts: list[Part], publisher: Publisher) -> None:
    """The publisher's codes for its regions, where the labels are of that level."""
    labels = regions_of(parts)
    codes = {label: code for label in labels[:400] if (code := publisher.code(label))}
    if len(codes) < 0.6 * len(labels):
        codes = {}
    codes |= {label: TOTAL for label in labels[:400] if fold(label) == fold(publisher.country)}
    for part in parts:
        if not part.is_records:
            _check_one_label_each(part, codes)
        rename(part, codes)


def _check_one_label_each(part: Part, codes: dict[str, str]) -> None:
    if len(set(codes.values())) == len(codes):
        return
    facts = part.facts.dropna(subset="value")
    facts = facts[~facts.region.map(fold).str.endswith("insular")]
    coded = facts.assign(region=facts.region.map(lambda label: codes.get(label, label)))
    if (repeated := coded.duplicated(KEY, keep=False)).any():
        raise ChilefireError("read.region_twice", place=part.place, labels=list(facts.region[repeated].unique()[:2]))


def unify_spellings(parts: list[Part]) -> None:
    """One label for each place: the first that is met, or of a town the first that is spelt as it should be."""
    common = gazetteer_of(regions_of(parts))
    if not common and len(parts) < 2:
        return
    keys: dict[str, str] = {}
    towns: set[str] = set()
    for part in parts:
        labels = regions_of([part])
        gazetteer = common or gazetteer_of(labels)
        new = [label for label in labels if label not in keys]
        keys |= {label: spelling((gazetteer and gazetteer.find(label)) or label) for label in new}
        towns.update(new if gazetteer and gazetteer.is_towns else ())
    chosen: dict[str, str] = {}
    for label in sorted(keys, key=lambda label: label in towns and spelling(label) != keys[label]):
        chosen.setdefault(keys[label], label)
    for part in parts:
        names = {label: chosen[keys[label]] for label in regions_of([part])}
        if not part.is_records and not towns:  # a town's two rows are pieces of it, such as its former self
            _check_one_label_each(part, names)
        if merged := [f"{label} = {name}" for label, name in names.items() if spelling(label) != spelling(name)]:
            part.reading.details.append(Message("read.same_places", names=merged))
        rename(part, names)
