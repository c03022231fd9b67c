"""`flexkeeper lint` on files as people save them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from admission.cli.common.manifests.files import read_text
from admission.cli.common.manifests.policy import read_policy
from admission.errors import InputError
from hack.generate.rule_reference import rule_reference
from tests.support.lint import ROOT, SHARED, ids, lint, run, verdict

JOB = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations:
    provreq.kueue.x-k8s.io/maxRunDurationSeconds: "600"
spec:
  parallelism: 4
  completions: 4
  completionMode: Indexed
  template:
    spec:
      nodeSelector:
        cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
        cloud.google.com/gke-tpu-topology: 4x4
      containers:
        - name: train
          image: train
          command: [sh, -c, "echo ${HOME}"]
          resources:
            limits: {google.com/tpu: 4}
"""
SHORT = JOB.replace('"600"', '"60"')
OBJECT = yaml.safe_load(SHORT)
TEMPLATE = OBJECT["spec"]["template"]


def test_a_finding_has_its_place_and_its_fix(tmp_path):
    (path := tmp_path / "job.yaml").write_text(SHORT)
    result = run(path)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{path}:6: error: provreq.kueue.x-k8s.io/maxRunDurationSeconds is '60'. [run-duration]",
        "  at:  Job/train metadata.annotations[provreq.kueue.x-k8s.io/maxRunDurationSeconds]",
        "  fix: Set it to a whole number of seconds from 600 to 604800.",
        "",
        "Checked 1 object, 1 for flex-start: 1 error, 0 warnings.",
    ]


def test_warnings_alone_exit_with_zero():
    code, report = lint(JOB.replace("name: train", "name: ${NAME}", 1))
    assert (code, [(f["id"], f["line"]) for f in report["findings"]]) == (0, [("placeholder", 4)])


SAVED = {
    "BOM": SHORT.encode("utf-8-sig"),
    "UTF-16": SHORT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": SHORT.encode("utf-16-be"),
    "CR": SHORT.replace("\n", "\r"),
    "joined with cat": b"kind: Service\n" + f"---\n{SHORT}".encode("utf-8-sig"),
    "empty and other documents": f"---\n# nothing\n---\napiVersion: v1\nkind: Service\n---\n{SHORT}---\n",
    "List": {"apiVersion": "v1", "kind": "List", "items": [OBJECT]},
    "JobList": {"kind": "JobList", "items": [{"metadata": OBJECT["metadata"], "spec": OBJECT["spec"]}]},
    "JSON with tabs and an emoji": json.dumps(OBJECT | {"note": "\N{ROCKET} \\ud83d"}, indent="\t"),
    "JSON stream": json.dumps({"kind": "Service"}) + json.dumps(OBJECT),
    "quoted quantity": SHORT.replace("tpu: 4", 'tpu: "4000m"'),
    "whole float": SHORT.replace("parallelism: 4", "parallelism: 4.0"),
    "anchors, one defined twice": "x: &size {parallelism: 1}\ny: &size {parallelism: 4, completions: 9}\n"
    + SHORT.replace("  parallelism: 4", "  <<: *size"),
    "dates stay text": SHORT.replace("  annotations:", "  annotations:\n    day: 2025-01-01\n    at: 12:30"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_was_saved(content):
    assert ids(content) == ["run-duration"]


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))
UNREADABLE = {
    "placeholder in a count": (
        JOB.replace("parallelism: 4", "parallelism: ${HOSTS}"),
        8,
        "'${HOSTS}' looks like",
    ),
    "placeholder in a selector": (JOB.replace("4x4", "$TOPOLOGY"), 15, "'$TOPOLOGY' looks like"),
    "placeholder in braces": (JOB.replace("tpu: 4", "tpu: ${CHIPS}"), 21, "'${CHIPS}' looks like"),
    "Helm": (JOB.replace("image: train", "image: {{ .Values.image }}"), 18, "unfilled placeholder"),
    "Helm's if": (
        JOB.replace("  parallelism", "  {{- if .Values.big }}\n\n  # Why.\n  parallelism"),
        8,
        "helm template",
    ),
    "Helm's include": (
        JOB.replace(
            "  annotations",
            '  labels:\n    {{- include "a" (dict "b" .Values.' + "c" * 80 + ") }}\n  annotations",
        ),
        6,
        "helm template",
    ),
    "Helm around the object": ("{{ range .Values.jobs }}\n" + JOB + "{{ end }}\n", 1, "helm template"),
    "Helm's comment": ("{{/*\nSome words\nand: more.\n*/}}\n" + JOB, 1, "helm template"),
    "Helm's end": (JOB + "{{- end }}\n", 22, "helm template"),
    "Jinja": (JOB.replace("  parallelism", "{% if big %}\n  parallelism"), 8, "unfilled placeholder"),
    "placeholder for lines": (JOB.replace("  parallelism", "  ${EXTRA}\n  parallelism"), 8, "envsubst"),
    "typo below a shell variable": (
        JOB.replace("          resources", "         resources"),
        20,
        "Broken YAML",
    ),
    "tab": (JOB.replace("  completions", "\tcompletions"), 9, "tab"),
    "no-break spaces": (JOB.replace("  name", "\xa0\xa0name", 1), 4, "special spaces"),
    "indentation": (JOB.replace("  completions", " completions"), 9, "Broken YAML"),
    "no separator": (JOB + JOB, 23, "---"),
    "not text": (b"PK\x03\x04\x14\x00\x81\x8d", None, "Save it as UTF-8"),
    "open quote": ('kind: Job\na: "b\nc: d\n', 4, "quote that opens on line 2"),
    "open bracket": ("kind: Job\na: [b\nc: d\n", 3, "bracket that opens on line 2"),
    "colon in a value": ("kind: Job\na: b: c\n", 2, "colon is out of place"),
    "Windows path": ('kind: Job\na: "C:\\data"\n', 2, "backslash"),
    "control character": ("kind: Job\nx: \x1b\n", 2, "control character"),
    "code fence": (f"```yaml\n{JOB}```\n", 1, "Markdown"),
    "comment in JSON": ('// mine\n{"kind": "Job"}', 2, "comments"),
    "no-break space after a key": (JOB.replace("parallelism: ", "parallelism:\xa0"), 9, "no-break space"),
    "misspelt kind": (JOB.replace("kind: Job", "kind: job"), 2, "Write Job"),
    "prose": ("Dear reader", 1, "no Kubernetes object"),
    "alias of itself": ("a: &a [*a]", 1, "no complete anchor"),
    "alias bomb": (BOMB, 7, "Aliases expand"),
    "nesting": ("[" * 100_000, 1, "nested deeper"),
    "nesting by aliases": (CHAIN, 100, "nested deeper"),
    "size": ("#" * (8 * 2**20 + 1), None, "8 MiB"),
    "tiny values": ("- 1\n" * 500_000, None, "500,000 keys and values"),
    "nesting in a large file": ("[" * 2**20, 1, "nested deeper"),
}


@pytest.mark.parametrize(("content", "line", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_unreadable_input_names_its_cause(content, line, cause):
    code, report = lint(content)
    (problem,) = report["unreadable"]
    assert (code, problem.get("line")) == (2, line)
    assert cause in problem["message"]
    assert not re.search("token|scalar|expected|while ", problem["message"])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"600"', "600", ["not-a-string"]),
        ('"600"', "60", ["not-a-string", "run-duration"]),
        ("parallelism: 4", 'parallelism: "4"', ["invalid-field"]),
        ("tpu: 4", "tpu: four", ["invalid-field"]),
        ("  template:", "  templat:", ["invalid-field"]),
        ("parallelism: 4", "parallelism: 3\n  parallelism: 4", ["repeated-key"]),
        ("completions: 4", "completions: 3", ["tpu-pods"]),
        ("  completionMode: Indexed\n", "", ["tpu-indexed"]),
    ],
)
def test_mistakes_in_a_job(old, new, expected):
    assert ids(JOB.replace(old, new)) == expected


@pytest.mark.parametrize("content", ["", "---\n# Nothing\n"])
def test_empty_input_is_an_error(content):
    code, report = lint(content)
    assert (code, report["empty"]) == (2, ["<stdin>"])
    assert "It is empty" in report["unreadable"][0]["message"]


def test_a_list_of_nothing_is_no_error():
    assert lint({"kind": "List", "items": []})[0] == 0


@pytest.mark.parametrize("word", ["café", "é", "€5 \u2013 \u201cq\u201d", "ÀÉÎÕÜ", "µs ±1°", "Größe"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_even_a_short_file_keeps_its_letters(tmp_path, word, encoding):
    for content in (f"a: {word}", f"a: {word}\n", f"{JOB * 20}# {word}\n"):
        (path := tmp_path / "a.yaml").write_bytes(content.encode(encoding))
        assert read_text(path) == content


@pytest.mark.parametrize("word", ["今悼侯乖今", "é日🚀Ж"])
def test_utf_8_is_never_taken_for_windows_1252(word):
    assert lint(SHORT.replace("name: train", f"name: {word}", 1))[1]["checked"][0]["object"] == f"Job/{word}"


@pytest.mark.parametrize(
    ("body", "field", "fix"),
    [
        ("spec: {recyling: {}}", "spec.recyling", "Did you mean recycling?"),
        ("spec: {wait_limit_seconds: 5}", "spec.wait_limit_seconds", "Did you mean waitLimitSeconds?"),
        ("spec: {}\nrecycling: {leadTimeSeconds: 5}", "recycling", "It belongs under spec."),
        ("metadata: {name: a, spec: {}}", "metadata.spec", "It belongs at the top level."),
        ("spec: {leadTimeSeconds: 5}", "spec.leadTimeSeconds", "It belongs under spec.recycling."),
        ("spec: {tpuGenerations: [{name: v6e, nte: a}]}", "spec.tpuGenerations[0].nte", "Did you mean note?"),
    ],
)
def test_a_policy_with_an_unknown_field_is_refused_wherever_it_is_read(tmp_path, body, field, fix):
    (path := tmp_path / "policy.yaml").write_text(f"kind: CapacityPolicy\n{body}")
    code, report = lint(path.read_text())
    (found,) = report["findings"]
    assert (code, found["id"], found["field"]) == (1, "unknown-field", field)
    assert found["fix"].startswith(fix)
    with pytest.raises(InputError, match=re.escape(f":{found['line']}: {found['message']} {fix}")):
        read_policy(path)


def test_so_is_a_quota():
    assert ids("kind: ResizeRequestQuota\nmetadata: {name: default}\nspec: {limits: 5}") == ["unknown-field"]


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("{waitLimitSeconds: 1h}", "waitLimitSeconds: it must be a whole number"),
        ("{waitLimitSeconds: 0}", "it must be at least 1"),
        ("{recycling: Renew}", "recycling: it must have fields indented under it"),
        ("{recycling: {action: renew}}", "it must be 'Warn' or 'Renew'"),
        ("{managedResources: gpu}", "it must be a list"),
        ("{recycling: {action: Renew}, recycling: {}}", "'recycling' is given twice"),
    ],
)
def test_a_policys_wrong_value_is_told_in_plain_words(tmp_path, spec, said):
    (path := tmp_path / "policy.yaml").write_text(f"kind: CapacityPolicy\nspec: {spec}")
    with pytest.raises(InputError, match=said):
        read_policy(path)


@pytest.mark.parametrize("kind", ["Deployment", "Job"])
def test_the_source_option_spares_a_charts_other_objects(kind):
    pod = {"nodeSelector": {"cloud.google.com/gke-spot": "true"}, "containers": [{"name": "a", "image": "a"}]}
    web = {"kind": kind, "metadata": {"name": "web"}, "spec": {"template": {"spec": pod}}}
    assert ids(web, "--source", "Queued") == []
    web["metadata"]["labels"] = {"kueue.x-k8s.io/queue-name": "flex"}
    assert "spot" in ids(web, "--source", "Queued")


def test_output_fits_an_ascii_terminal():
    result = subprocess.run(
        [sys.executable, "-m", "admission", "lint", "-"],
        input=SHORT.replace("name: train", "name: caf\xe9").encode(),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (1, b"")
    assert rb"Job/caf\xe9" in result.stdout


def test_another_groups_job_is_skipped():
    code, report = lint(SHORT.replace("batch/v1", "batch.volcano.sh/v1alpha1"))
    assert (code, report["skipped"]) == (0, {"Job": 1})


def selecting(*labels):
    """A job with no annotations, and these selectors."""
    plain = JOB.replace('provreq.kueue.x-k8s.io/maxRunDurationSeconds: "600"', "{}")
    return plain.replace(
        "nodeSelector:", "nodeSelector:" + "".join(f"\n        cloud.google.com/{x}" for x in labels)
    )


def test_flex_start_rules_need_a_sign_or_the_option():
    spot = 'gke-spot: "true"'
    assert ids(selecting(spot)) == []
    assert ids(selecting(spot), "--source", "queued") == ["spot"]
    assert ids(selecting(spot, 'gke-queued: "true"')) == ["spot"]
    assert ids(selecting(spot, 'gke-flex-start: "true"')) == ["spot"]


def test_a_folder_is_read_whole_and_its_compute_class_applies_to_its_jobs(tmp_path):
    priority = {"flexStart": {"enabled": True, "nodeRecycling": {"leadTimeSeconds": 60}}}
    compute_class = {"kind": "ComputeClass", "metadata": {"name": "flex"}, "spec": {"priorities": [priority]}}
    for name, content in {
        "a/job.YML": selecting("compute-class: flex").replace("Indexed", "NonIndexed"),
        "b/broken.yaml": "a: [",
        "class.json": json.dumps(compute_class),
        "values.yaml": "image: x",
        "notes.txt": "a: [",
        ".git/config.yaml": "a: [",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    result = run(tmp_path, tmp_path / "absent.yaml", "-o", "json")
    report = json.loads(result.stdout)
    assert result.exit_code == 2
    assert [finding["id"] for finding in report["findings"]] == ["indexed-recycling", "tpu-indexed"]
    assert [Path(problem["file"]).name for problem in report["unreadable"]] == ["broken.yaml", "absent.yaml"]


def test_a_request_is_checked_with_its_pod_template():
    template = {"kind": "PodTemplate", "metadata": {"name": "t"}, "template": TEMPLATE}
    spec = {
        "provisioningClassName": "queued-provisioning.gke.io",
        "parameters": {"maxRunDurationSeconds": "60"},
        "podSets": [{"count": 4, "podTemplateRef": {"name": "t"}}],
    }
    text = yaml.safe_dump_all([template, {"kind": "ProvisioningRequest", "spec": spec}])
    _, report = lint(text.replace("tpu-v6e-slice", "tpu-v3-slice"))
    assert [(f["id"], f["object"], f["field"].partition("[")[0]) for f in report["findings"]] == [
        ("flex-start-generation", "PodTemplate/t", "template.spec.nodeSelector"),
        ("run-duration", "ProvisioningRequest", "spec.parameters.maxRunDurationSeconds"),
    ]


def test_rules_are_turned_off_by_option_or_by_policy(tmp_path):
    (policy := tmp_path / "policy.yaml").write_text(
        "kind: CapacityPolicy\nspec: {preflight: {disabledRules: [run-duration]}}"
    )
    assert ids(SHORT, "--disable", "run-duration") == ids(SHORT, "--policy", policy) == []
    misspelt = run("-", "--disable", "run-durations", input=SHORT)
    assert misspelt.exit_code == 2
    assert "Did you mean run-duration?" in misspelt.stderr
    policy.write_text("kind: CapacityPolicy\nspec: {tpuGenerations: [{name: v9, topologies: [big]}]}")
    with pytest.raises(InputError, match="topologies"):
        run("-", "--policy", policy, input=SHORT)


def test_other_peoples_text_stays_text():
    result = run("-", input=SHORT.replace("name: train", r'name: "[bold]:rocket:\e[2J"', 1))
    assert "Job/[bold]:rocket: [2J" in result.stdout


def test_our_own_manifests_are_clean():
    result = run(ROOT / "manifests")
    assert "0 errors, 0 warnings" in result.stdout
    assert result.exit_code == 0


@pytest.mark.skipif(
    not (SHARED / "manifests").is_dir(), reason="no published manifests in ../shared/manifests"
)
@pytest.mark.parametrize("source", [(), ("--source", "Queued"), ("--source", "NodeByNode")])
def test_published_manifests_get_no_error(source):
    result = run(SHARED / "manifests", "-o", "json", *source)
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert len(report["checked"]) > 10
    if not source:
        # One has a deadline six times its nodes' life, and another leaves a TPU label to its flavor.
        others = [finding for finding in report["findings"] if finding["id"] != "placeholder"]
        assert verdict(others) == "deadline-unused tpu-selectors"


CASES = {
    "active-deadline-ignored-as-run-duration": "deadline-unused outlasts-nodes",
    "computeclass-tpu-block-unread": "flex-start-generation! queued-compute-class tpu-chips! tpu-pods!",
    "cpu-head-selects-accelerator-nodes": "",
    "doomed-kinds-that-lint-skips": "run-duration! run-duration! tpu-pods! tpu-topology! tpu-topology!",
    "dynamic-slice-job-under-queued-policy": "dynamic-slice-source!",
    "gpu-node-lost-under-running-job": "",
    "lws-exclusive-topology-called-misspelt": "",
    "old-consume-annotation-prefix": "own-request spot!",
    "partial-admission-splits-tpu-slice": "tpu-partial-admission",
    "queue-sells-tpus-that-its-config-does-not-manage": (
        "queue-unmanaged-accelerator queued-nodes-unrequested"
    ),
    "ray-group-at-zero-replicas-unchecked": "spot! tpu-pods!",
    "run-duration-in-the-wrong-place": "annotation-misspelt annotation-misspelt annotation-misspelt",
    "selects-accelerator-nodes-requests-none": "accelerator-not-requested",
    "sixteen-gpus-in-one-pod": "gpu-count!",
    "tpu-job-without-topology": "tpu-selectors",
}


@pytest.mark.skipif(not (SHARED / "cases").is_dir(), reason="no cases in ../shared/cases")
@pytest.mark.parametrize(("name", "expected"), CASES.items(), ids=CASES)
def test_a_case_that_was_once_got_wrong(name, expected):
    _, report = lint((SHARED / f"cases/{name}.yaml").read_text(), "--source", "Queued")
    assert (verdict(report["findings"]), report["skipped"], report["unreadable"]) == (expected, {}, [])


@pytest.mark.skipif(not (SHARED / "sources").is_dir(), reason="no published guides in ../shared/sources")
def test_the_jobset_in_googles_multislice_guide():
    guide = (SHARED / "sources/multislice.es.txt").read_text(encoding="utf-8")
    jobset = guide[guide.index("apiVersion: jobset") :].partition("\n\n")[0]
    assert ids(jobset) == ["multislice-affinity"]
    code, report = lint(jobset, "--source", "Queued")
    assert code == 1
    assert [f["id"] for f in report["findings"] if f["severity"] == "error"] == ["flex-start-generation"]


def test_the_rule_reference_is_current():
    assert (ROOT / "docs/reference/rules.md").read_text() == rule_reference(), "run `make generate`"
