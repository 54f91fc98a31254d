"""A server on loopback that answers as Google's API reference says `jobs.list`, `jobs.get` and `getAncestry` do."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

PAGE_SIZE = 2


class Google(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.jobs = []
        self.failures = []  # (status, reason) of the next answers; None lets one through
        self.accidents = []  # what befalls the next connections, by the names in Handler
        self.on_silence = lambda: None
        self.unreachable = []
        self.parent = ("folder", "2")
        self.requests = []

    def answer(self, path, parameters):
        self.requests.append((path, parameters))
        if self.failures and (failure := self.failures.pop(0)):
            return error(*failure)
        match path.strip("/").split("/"):
            case ["bigquery", "v2", "projects", project, "jobs"]:
                return 200, self.listing(project, parameters)
            case ["bigquery", "v2", "projects", _, "jobs", job_id]:
                found = [job for job in self.jobs if job["jobReference"]["jobId"] == job_id]
                return (200, found[0]) if found else error(404, "notFound")
            case ["v1", "projects", name] if name.endswith(":getAncestry"):
                steps = [("project", name.partition(":")[0]), self.parent, ("organization", "9")]
                return 200, {"ancestor": [{"resourceId": {"type": kind, "id": key}} for kind, key in steps]}
            case ["v1", "projects", name]:
                parent = dict(zip(("type", "id"), self.parent, strict=True))
                return 200, {"projectId": name, "projectNumber": "77", "lifecycleState": "ACTIVE", "parent": parent}
        return error(404, "notFound")

    def listing(self, project, parameters):
        def created(job):
            return int(job["statistics"]["creationTime"])

        matches = [
            json.loads(json.dumps(job))
            for job in sorted(self.jobs, key=created, reverse=True)
            if job["jobReference"]["projectId"] == project
            and job["statistics"].get("parentJobId") == parameters.get("parentJobId")
            and int(parameters.get("minCreationTime", 0))
            <= created(job)
            <= int(parameters.get("maxCreationTime", 2**62))
            and parameters.get("allUsers", "").lower() == "true"
        ]
        for job in matches:
            job["statistics"]["query"].pop("timeline", None)
        # The first page is empty, as any page may be.
        start = int(parameters.get("pageToken", -PAGE_SIZE))
        page = {"kind": "bigquery#jobList", "unreachable": self.unreachable}
        if start >= 0:
            page["jobs"] = matches[start : start + PAGE_SIZE]
        if start + PAGE_SIZE < len(matches):
            page["nextPageToken"] = str(start + PAGE_SIZE)
        return page


def error(status, reason):
    return status, {"error": {"code": status, "message": reason, "errors": [{"reason": reason, "message": reason}]}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        status, body = self.server.answer(url.path, dict(parse_qsl(url.query)))
        content = json.dumps(body).encode()
        accident = self.server.accidents.pop(0) if self.server.accidents else None
        half = content[: len(content) // 2]
        match accident:
            case None:
                self.send(status, content, len(content))
            case "cut off" | "stalled":
                self.send(status, half, len(content))
            case "cut off with no length":
                self.send(status, half)
            case "empty":
                self.send(status, b"")
            case "login page":
                self.send(status, b"<html>")
        if accident in ("silent", "stalled"):
            self.server.on_silence()
            self.rfile.read()  # until the client hangs up

    def send(self, status, content, length=None):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def google():
    with Google() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
