"""Makes a failing story as small as it can be while it still fails in the same way."""

from dataclasses import MISSING, fields, replace

from tests.fleet.judge import judge
from tests.fleet.play import play
from tests.fleet.records import DAY, HOUR


def shrink(story, kind):
    def fails(candidate):
        return any(finding.kind == kind for finding in judge(play(candidate)))

    first = next(finding.at for finding in judge(play(story)) if finding.kind == kind)
    days = (days for days in (int(first // DAY) + 1, int(first // DAY) + 2) if days < story.days)
    story = next(filter(fails, (replace(story, days=each) for each in days)), story)
    # After a step that works, the next is looked for from the same place on. Then the earlier ones get one more try.
    for _ in range(2):
        place = 0
        while found := next(
            ((i, each) for i, each in enumerate(_simpler(story)) if i >= place and fails(each)), None
        ):
            place, story = found
    return story


def _simpler(story):
    for index in range(len(story.troubles)):
        yield replace(story, troubles=_without(story.troubles, index))
    for job in story.jobs if len(story.jobs) > 1 else ():
        others = tuple(each for each in story.jobs if each is not job)
        kept = tuple(each for each in story.troubles if each.job != job.name)
        yield replace(story, jobs=others, troubles=kept)
        moved = (
            replace(each, job=others[0].name) if each.job == job.name else each for each in story.troubles
        )
        yield replace(story, jobs=others, troubles=tuple(moved))
    yield from _with_a_default(story, keep=("troubles", "days"))
    for key in story.policy:
        yield replace(story, policy={each: value for each, value in story.policy.items() if each != key})
    for index in range(len(story.waits)) if len(story.waits) > 1 else ():
        yield replace(story, waits=_without(story.waits, index))
    for index, job in enumerate(story.jobs):
        for simpler in (
            *_with_a_default(job),
            *(replace(job, spec=spec) for spec in _simpler_specs(job.spec)),
        ):
            yield replace(story, jobs=_with(story.jobs, index, simpler))
    for index, trouble in enumerate(story.troubles):
        rounded = (
            [replace(trouble, at=trouble.at // HOUR * HOUR)]
            if trouble.at > HOUR and trouble.at % HOUR
            else []
        )
        for simpler in (*_with_a_default(trouble, keep=("seconds", "amount", "detail")), *rounded):
            yield replace(story, troubles=_with(story.troubles, index, simpler))


def _simpler_specs(spec):
    yield from _with_a_default(spec, keep=("kind",) if spec.slices or spec.stage_seconds else ())
    if spec.nodes > 2 and not spec.slices:
        yield replace(spec, nodes=spec.nodes - 1 if spec.nodes < 5 else 4)


def _with_a_default(record, keep=()):
    for field in fields(record):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if default is not MISSING and field.name not in keep and getattr(record, field.name) != default:
            yield replace(record, **{field.name: default})


def _without(items, index):
    return items[:index] + items[index + 1 :]


def _with(items, index, item):
    return (*items[:index], item, *items[index + 1 :])
