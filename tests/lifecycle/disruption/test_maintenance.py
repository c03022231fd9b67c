"""A node's scheduled maintenance, which is an earlier end for that node."""

from admission.kube.client import ApiError
from admission.kube.resources import CAPACITY_CLAIMS
from tests.support import builders
from tests.support.running_jobs import DAY, FIRST_END, GRACE, HOUR, LEAD, WAIT, seconds

AT = 3 * DAY


def scheduled(scene, at=AT, pod_set=None, **options):
    job = scene.launch("job", pod_set or builders.pod_set(count=4), **options)
    scene.run_to(DAY)
    node = min(job.nodes)
    scene.schedule_maintenance(node, at)
    return job, node


def test_the_job_is_moved_off_that_node_alone_with_notice(scene):
    job, node = scheduled(scene)
    others = job.nodes - {node}
    scene.run_to(AT)
    first, _ = job.runs
    assert abs(first.stopped - (AT - LEAD + WAIT + GRACE)) < 5
    assert abs(seconds(first.notice) - first.stopped) < 2
    assert job.whole
    assert others == job.nodes & set(first.nodes)
    assert (job.status.repairs, job.status.renewals, seconds(job.status.expires_at) // 10) == (
        1,
        0,
        FIRST_END // 10,
    )


def test_in_a_stock_out_it_runs_until_the_last_safe_moment_and_keeps_the_others(scene):
    job, node = scheduled(scene)
    others, scene.gke.in_stock = job.nodes - {node}, False
    scene.run_to(AT)
    assert AT - 600 < job.runs[0].stopped < AT - 30
    scene.lose(node)
    scene.run(HOUR / 2)
    scene.gke.restock()
    scene.run(60)
    assert (job.whole, others < job.nodes, job.killed) == (True, True, [])


def test_a_replacement_is_used_if_maintenance_has_yet_to_begin_after_an_outage(scene):
    job, node = scheduled(scene, pod_set=builders.tpu_pod_set(count=4, topology="2x2x2"))
    scene.run_to(AT - LEAD + WAIT + 30)
    scene.network.refusals[CAPACITY_CLAIMS] = ApiError(403, "Forbidden", "no")
    scene.run_to(AT + 60)
    scene.network.refusals.clear()
    scene.run(HOUR / 2)
    assert (job.whole, node in job.nodes, scene.gke.made) == (True, False, 3)


def test_maintenance_that_came_and_went_during_an_outage_stops_no_job(scene):
    job, node = scheduled(scene, DAY + 2 * HOUR)
    scene.gke.in_stock = False
    scene.run_to(DAY + 1.5 * HOUR)
    scene.stop()
    scene.run_to(DAY + 2 * HOUR)
    scene.set_ready(node, False)
    scene.run(600)
    scene.set_ready(node, True)
    scene.restart()
    scene.run(3 * HOUR)
    assert (job.whole, len(job.runs), scene.gke.accepted) == (True, 1, [])


def test_an_added_node_that_is_slow_to_start_is_not_replaced(scene):
    job, node = scheduled(scene, DAY + 2 * HOUR)
    scene.schedule_maintenance(max(job.nodes), DAY + 2 * HOUR)
    before, scene.gke.in_stock = scene.gke.nodes, False
    scene.run_to(DAY + 1.25 * HOUR)
    scene.gke.deliver(*scene.gke.accepted)
    scene.set_ready(slow := max(scene.gke.nodes - before), False)
    scene.run(480)
    scene.set_ready(slow, True)
    scene.run(HOUR / 2)
    assert (job.whole, slow in job.nodes, node in job.nodes, scene.gke.made) == (True, True, False, 2)


def test_a_replacement_keeps_its_place_if_maintenance_begins_early_and_the_label_goes(scene):
    job, node = scheduled(scene, DAY + 2 * HOUR, builders.tpu_pod_set(count=4, topology="2x2x2"))
    scene.gke.in_stock = False
    scene.lose(max(job.nodes))
    scene.run_to(DAY + 1.5 * HOUR)
    made = scene.gke.made
    scene.set_ready(node, False)
    scene.run(1)
    scene.schedule_maintenance(node, None)
    scene.run(2 * HOUR)
    assert (made, scene.gke.made) == (4, 4)


def test_a_slice_is_moved_whole(scene):
    job, _ = scheduled(scene, pod_set=builders.tpu_pod_set(count=4, topology="2x2x2"))
    before = job.nodes
    scene.run_to(AT)
    assert (job.whole, len(job.nodes & before), len(job.requests)) == (True, 2, 2)


def test_maintenance_after_the_nodes_end_is_ignored(scene):
    job, _ = scheduled(scene, FIRST_END + 60)
    scene.run_to(FIRST_END + HOUR)
    assert (len(job.runs), job.status.repairs, scene.gke.made) == (2, 0, 2)


def test_a_time_that_moves_is_followed(scene):
    job, node = scheduled(scene)
    scene.gke.in_stock = False
    scene.run_to(AT - LEAD / 2)
    assert len(scene.gke.accepted) == 1
    scene.schedule_maintenance(node, AT + DAY)
    scene.run_to(AT + HOUR)
    assert (len(job.runs), job.whole, scene.gke.accepted) == (1, True, [])
    scene.gke.restock()
    scene.schedule_maintenance(node, AT + 2 * HOUR)
    scene.run(HOUR)
    assert job.whole
    assert node not in job.nodes


def test_a_time_that_is_withdrawn_during_the_grace_withdraws_the_notice(scene):
    job, node = scheduled(scene)
    scene.run_to(AT - LEAD + WAIT + GRACE / 2)
    assert None not in job.notices
    scene.schedule_maintenance(node, None)
    scene.run_to(AT + HOUR)
    assert (len(job.runs), job.whole, job.notices, job.status.reason) == (1, True, {None}, "Provisioned")
    assert len(scene.gke.nodes) == 4


def test_a_job_that_does_not_renew_is_warned_once(scene):
    job, node = scheduled(scene, annotations={"flexkeeper.dev/renew": "false"})
    scene.run_to(AT - LEAD - 5)
    assert (job.events("Maintenance"), seconds(job.status.expires_at)) == ([], AT)
    scene.run_to(AT - 5)
    assert [node in event["message"] for event in job.events("Maintenance")] == [True]
    assert (len(job.runs), job.status.reason, scene.gke.made) == (1, "Maintenance", 1)


def test_a_spare_that_is_due_is_replaced_without_a_stop(scene):
    job = scene.launch(annotations={"flexkeeper.dev/spare-nodes": "1"})
    scene.run_to(DAY)
    (spare,) = scene.gke.nodes - job.nodes
    scene.schedule_maintenance(spare, AT)
    scene.run_to(AT)
    assert (len(job.runs), len(scene.gke.nodes), spare in scene.gke.nodes) == (1, 3, False)
