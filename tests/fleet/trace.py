"""Prints a run as one line for each change, for whoever looks into a finding."""

from tests.fleet.story import clock


def trace(run):
    lines = [(each.start, 0, f"!! {each.kind} {each.job} {each.detail}") for each in run.troubles]
    lines += [
        (each.end, 0, f"!! {each.kind} ends") for each in run.troubles if each.start < each.end < run.end
    ]
    for each in run.requests:
        lines.append((each.created, 1, f"{each.job}  asks for {each.nodes}: {each.name}"))
        if each.outcome:
            lines.append((each.ended, 1, f"{each.job}  {each.name} {each.outcome} {each.label[8:]}"))
    for job in run.jobs.values():
        lines += [(act.at, 2, f"{job.name}  {act.kind} {act.detail[:160]}") for act in job.acts]
        said = None
        for frame in job.frames:
            facts = (frame.state, frame.training and "TRAINS", frame.held and "Hold", frame.hindrance)
            nodes = " ".join(map(_node, frame.nodes))
            lines.append((frame.at, 3, f"{job.name}  {' '.join(filter(None, facts))} [{nodes}]"))
            if frame.claim[:3] != said:
                said, claim = frame.claim[:3], frame.claim
                lines.append(
                    (
                        frame.at,
                        4,
                        f"{job.name}    {claim.phase}/{claim.reason} {claim.blocked}: {claim.text[:330]}",
                    )
                )
    return "\n".join(f"{clock(at)} {text}" for at, _, text in sorted(lines, key=lambda line: line[:2]))


def _node(node):
    flags = {
        node.pod: node.pod,
        "held": node.held,
        f"label{node.label[-2:]}": node.label,
        "NotReady": not node.ready,
        "noGPU": not node.capable,
        node.sickness: node.sickness,
        f"maintenance@{clock(node.maintenance or 0)}": node.maintenance,
    }
    return ",".join([node.name[8:], *(flag for flag, holds in flags.items() if holds)])
