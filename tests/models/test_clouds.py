"""Bedrock, Vertex and Azure, as their documents describe them, in front of the scripted model."""

import base64
import json
import re
import socket
import struct
from decimal import Decimal
from urllib.parse import unquote
from zlib import crc32

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from benchmarks.service import free_port
from reviewloop.engine.requests.attachments import PDF, Attachment
from reviewloop.runtime import tracing
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.anthropic_messages import cloud_client
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure, UnknownModel
from reviewloop.runtime.llm.prices import Prices, Tokens
from tests.support import provider_rules
from tests.support.asking import ask, failure_of
from tests.support.documents import pdf
from tests.support.listener import Listener
from tests.support.model_server import Say

BEDROCK, VERTEX = "bedrock:global.anthropic.claude-sonnet-5-6", "vertex:claude-sonnet-5-6"
SCHEMA = {
    "type": "object",
    "properties": {"total": {"type": "number"}},
    "required": ["total"],
    "additionalProperties": False,
}


def attached(name, content, text=None, media_type=PDF, pages=1):
    return Attachment(name, media_type, text, pages, lambda: content)


def kinds_in(call):
    return [block["type"] for block in call.body["messages"][0]["content"]]


def aws_frame(event):
    data = re.search(r"data: (.*)", event)[1].encode()
    named = {b":event-type": b"chunk", b":message-type": b"event", b":content-type": b"application/json"}
    headers = b"".join(struct.pack(f">B{len(k)}sBH", len(k), k, 7, len(v)) + v for k, v in named.items())
    payload = json.dumps({"bytes": base64.b64encode(data).decode()}).encode()
    prelude = struct.pack(">II", len(headers) + len(payload) + 16, len(headers))
    message = prelude + struct.pack(">I", crc32(prelude)) + headers + payload
    return message + struct.pack(">I", crc32(message))


class Clouds(Listener):
    def __init__(self, model):
        super().__init__(self._answer)
        self.model, self.asked, self.token_status = model, [], 200

    def _answer(self, path, headers, sent):
        if path == "/token":
            token = {"access_token": "from-google", "expires_in": 3600}
            return (
                self.token_status,
                {},
                json.dumps(token if self.token_status == 200 else {"error": "invalid_grant"}),
            )
        body = json.loads(sent)
        try:
            if path.startswith("/model/"):
                provider_rules.check_bedrock(unquote(path), body, len(sent))
        except provider_rules.Refusal as refusal:
            self.model.refusals.append(refusal.message)
            return refusal.status, {}, json.dumps({"message": refusal.message})
        self.asked.append(
            (unquote(path), headers["authorization"], bool(body.pop("anthropic_version")), "model" in body)
        )
        framed = path.endswith("with-response-stream")
        body |= {"model": "claude-sonnet-5-6"} | ({"stream": True} if framed else {})
        status, said, reply = self.model._answer("/v1/messages", headers, json.dumps(body).encode())
        if framed and status == 200:
            return status, {"content-type": "application/vnd.amazon.eventstream"}, list(map(aws_frame, reply))
        return status, said, reply


@pytest.fixture(scope="module")
def private_key():
    key, how = rsa.generate_private_key(65537, 2048), serialization
    return key.private_bytes(how.Encoding.PEM, how.PrivateFormat.PKCS8, how.NoEncryption()).decode()


@pytest.fixture
def clouds(model, monkeypatch, tmp_path, private_key):
    resolve = socket.getaddrinfo

    def only_loopback(host, *more, **options):
        assert host == "127.0.0.1", f"a cloud's library went for {host}"
        return resolve(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    with Clouds(model) as server:
        account = {"type": "service_account", "project_id": "shop", "client_email": "made-up@shop.example"}
        server.key_file = tmp_path / "key.json"
        server.account = account | {"private_key": private_key, "token_uri": f"{server.url}/token"}
        server.key_file.write_text(json.dumps(server.account))
        settings = {
            "AWS_REGION": "eu-west-1",
            "AWS_ACCESS_KEY_ID": "MADEUP",
            "AWS_SECRET_ACCESS_KEY": "made-up",
            "ANTHROPIC_BEDROCK_BASE_URL": server.url,
            "CLOUD_ML_REGION": "global",
            "ANTHROPIC_VERTEX_PROJECT_ID": "shop",
            "ANTHROPIC_VERTEX_BASE_URL": f"{server.url}/v1",
            "GOOGLE_APPLICATION_CREDENTIALS": str(server.key_file),
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        cloud_client._client.cache_clear()
        yield server


@pytest.mark.parametrize("streamed", [False, True])
def test_each_cloud_is_called_in_its_own_way(clouds, model, streamed):
    model.writer = ["Hello, Zoë."]
    replies = [ask(name, max_tokens=64_000 if streamed else 100) for name in (BEDROCK, VERTEX)]
    assert [(reply.text, reply.model, reply.cost_usd) for reply in replies] == [
        ("Hello, Zoë.", name, Decimal("0.00052")) for name in (BEDROCK, VERTEX)
    ]
    (aws_path, signature, *aws), google = clouds.asked
    assert aws_path == "/model/global.anthropic.claude-sonnet-5-6/invoke" + "-with-response-stream" * streamed
    assert re.match(r"AWS4-HMAC-SHA256 Credential=MADEUP/\d+/eu-west-1/bedrock/", signature)
    assert aws == [True, False]
    verb = "streamRawPredict" if streamed else "rawPredict"
    path = f"/v1/projects/shop/locations/global/publishers/anthropic/models/claude-sonnet-5-6:{verb}"
    assert google == (path, "Bearer from-google", True, False)


@pytest.mark.parametrize(
    ("name", "status", "said", "kind", "advice"),
    [
        (
            BEDROCK,
            403,
            "The security token included in the request is expired",
            Blocked,
            "rejected the account",
        ),
        (
            BEDROCK,
            403,
            "You don't have access to the model with the specified model ID.",
            Blocked,
            "not allowed",
        ),
        (BEDROCK, 400, "The provided model identifier is invalid.", UnknownModel, "AWS_REGION"),
        (BEDROCK, 400, "Invocation with on-demand throughput isn’t supported.", Blocked, "inference profile"),
        (BEDROCK, 404, "Model use case details have not been submitted", Blocked, "form"),
        (BEDROCK, 429, "Too many tokens, please wait before trying again.", Busy, "429"),
        (
            BEDROCK,
            429,
            "Too many tokens per day, please wait before trying again.",
            Blocked,
            "quota for today",
        ),
        (BEDROCK, 424, "The system encountered an unexpected error during processing.", Busy, "424"),
        (BEDROCK, 400, "Input is too long for requested model.", ModelFailure, "too long"),
        (VERTEX, 403, "Permission 'aiplatform.endpoints.predict' denied", Blocked, "Google credentials"),
        (VERTEX, 404, "Publisher Model was not found", UnknownModel, "CLOUD_ML_REGION"),
        (VERTEX, 400, "Publisher Model is not servable in region us-central1.", Blocked, "CLOUD_ML_REGION"),
        (VERTEX, 429, "Quota exceeded for online_prediction_requests_per_base_model", Busy, "429"),
    ],
)
def test_errors_are_sorted_by_what_to_do(clouds, model, name, status, said, kind, advice):
    model.writer = [Say(status=status, raw=json.dumps({"message": said}))]
    with pytest.raises(ModelFailure, match=advice) as raised:
        ask(name)
    assert type(raised.value) is kind


@pytest.mark.parametrize(
    "name", ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "eu.anthropic.claude-opus-4-6"]
)
def test_bedrock_takes_the_api_version_for_an_older_model(clouds, model, name):
    model.writer = ["Hello."]
    assert (ask(f"bedrock:{name}").text, model.refusals) == ("Hello.", [])


def test_a_model_that_takes_no_schema_is_asked_without_from_then_on(clouds, model):
    model.writer = ['{"total": 1}']
    for name in ("bedrock:us.anthropic.claude-opus-4-7", "bedrock:us.anthropic.claude-opus-4-7", BEDROCK):
        assert ask(name, schema=SCHEMA, effort="low").text == '{"total": 1}'
    sent = [sorted(call.body["output_config"]) for call in model.calls]
    assert (sent, len(model.refusals)) == ([["effort"], ["effort"], ["effort", "format"]], 1)


def test_so_is_one_whose_schemas_a_policy_at_google_forbids(clouds, model):
    policy = "Organization Policy constraint constraints/vertexai.allowedPartnerModelFeatures violated"
    model.writer = [Say(policy, status=400), "{}"]
    assert ask("vertex:claude-opus-4-6", schema=SCHEMA).text == "{}"
    assert ["output_config" in call.body for call in model.calls] == [True, False]


@pytest.mark.trial
def test_the_largest_files_are_made_lighter_until_the_request_fits(clouds, model):
    small = attached("small.pdf", pdf("Small"), "Small")
    large = attached("large.pdf", bytes(15_500_000), "Total: $120")
    scan = attached("scan.pdf", pdf("", "") + b" " * 15_500_000, pages=2)
    ask(BEDROCK, files=[small, large, scan])
    ask(VERTEX, files=[small, large])
    bedrock, vertex = model.calls
    assert kinds_in(bedrock) == ["document", "document", "image", "image", "text"]
    assert bedrock.body["messages"][0]["content"][1]["source"]["data"] == "Total: $120"
    assert [block["source"]["type"] for block in vertex.body["messages"][0]["content"][:2]] == ["base64"] * 2


def test_files_that_cannot_fit_are_not_sent(clouds, model):
    failure = failure_of(BEDROCK, "x" * 19_990_000, files=[attached("a.pdf", pdf("Hi"), "Hi " * 9000)])
    assert ("more than the 20 MB" in str(failure), clouds.asked, model.refusals) == (True, [], [])


def test_credentials_that_are_missing_or_refused_stall_and_a_token_server_that_is_away_does_not(
    clouds, monkeypatch
):
    monkeypatch.setenv("AWS_PROFILE", "no-such-profile")
    monkeypatch.setenv("AWS_REGION", "eu-west-2")  # the SDK keeps a session for each region
    clouds.token_status = 400
    for name, whose in ((BEDROCK, "AWS"), (VERTEX, "Google")):
        with pytest.raises(Blocked, match=f"the {whose} credentials are missing"):
            ask(name)
    away = {"token_uri": f"http://127.0.0.1:{free_port()}/token"}
    clouds.key_file.write_text(json.dumps(clouds.account | away))
    with pytest.raises(Busy):
        ask(VERTEX)
    monkeypatch.delenv("CLOUD_ML_REGION")
    with pytest.raises(Blocked, match="Set CLOUD_ML_REGION"):
        ask(VERTEX)


@pytest.mark.parametrize(
    ("name", "usd"),
    [
        ("bedrock:eu.anthropic.claude-opus-5-6-v1:0", "4.4"),
        ("bedrock:arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-5-6", "4"),
        ("bedrock:us.anthropic.claude-sonnet-4-5-20250929-v1:0", "3.3"),
        ("vertex:claude-sonnet-4-5@20250929", "3"),
        ("bedrock:arn:aws:bedrock:us-east-1:1:application-inference-profile/abc", None),
    ],
)
def test_prices_for_a_million_tokens(name, usd):
    cost = Prices().cost(name, Tokens(1000))
    assert (cost and cost * 1000) == (usd and Decimal(usd))


def test_azure_is_reached_by_its_v1_address(model, monkeypatch):
    paths = []
    with Listener(lambda path, *rest: paths.append(path) or model._answer(path, *rest)) as azure:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{azure.url}/openai/v1/")
        monkeypatch.setenv("OPENAI_API_KEY", "azure-key")
        ask("openai:my-deployment")
    [call] = model.calls
    assert (paths, call.body["model"]) == (["/openai/v1/chat/completions"], "my-deployment")
    assert call.headers["authorization"] == "Bearer azure-key"


def test_azure_gets_the_text_of_a_pdf_that_it_refuses(model):
    model.is_azure = True
    for _ in range(2):
        ask("openai:takes-no-files", files=[attached("a.pdf", pdf("Total: $120"), "Total: $120")])
    assert (["Total: $120" in call.text for call in model.calls], len(model.refusals)) == ([True, True], 1)


@pytest.mark.parametrize(
    ("vendor", "url", "name"),
    [
        ("OPENAI", "https://shop.openai.azure.com/openai/v1/", "azure.ai.openai"),
        ("OPENAI", "https://shop.services.ai.azure.com/openai/v1", "azure.ai.openai"),
        ("OPENAI", "https://shop.cognitiveservices.azure.com:443/openai/v1", "azure.ai.openai"),
        ("OPENAI", "https://bedrock-runtime.eu-west-1.amazonaws.com/openai/v1", "aws.bedrock"),
        ("ANTHROPIC", "https://bedrock-mantle.us-east-1.api.aws/anthropic", "aws.bedrock"),
        ("OPENAI", "https://europe-west4-aiplatform.googleapis.com/v1/projects/shop", "gcp.vertex_ai"),
        ("OPENAI", "https://router.example/shop.openai.azure.com/", "openai"),
        ("OPENAI", None, "openai"),
        ("BEDROCK", None, "aws.bedrock"),
        ("VERTEX", None, "gcp.vertex_ai"),
    ],
)
def test_a_trace_names_the_cloud_that_serves_the_call(vendor, url, name):
    assert Account(vendor, "", url).in_traces == name


def test_a_calls_span_gets_that_name(model, monkeypatch):
    noted = {}
    monkeypatch.setattr(tracing, "note", noted.update)
    monkeypatch.setattr(Account, "in_traces", "azure.ai.openai")
    ask("openai:my-deployment")
    assert noted["gen_ai.provider.name"] == "azure.ai.openai"
