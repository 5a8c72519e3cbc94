"""Sends the requests of urllib and requests through the page, since a browser has no sockets."""

import io
import json
from http.client import HTTPMessage

from pyodide.ffi import to_js

from . import host


def _send(url, method, headers, body, timeout):
    if hasattr(body, "read"):
        body = body.read()
    if isinstance(body, str):
        body = body.encode()
    elif isinstance(body, bytearray):
        body = bytes(body)
    elif body is not None and not isinstance(body, bytes):
        body = b"".join(body)
    description = {
        "url": url,
        "method": method,
        # A custom user agent would make the browser send a CORS preflight request.
        "headers": [[name, str(value)] for name, value in headers if name.lower() != "user-agent"],
        "seconds": timeout if isinstance(timeout, (int, float)) else None,
    }
    reply = host.wait_for(lambda: host.page.request(json.dumps(description), to_js(body or None)), (method, url, body))
    head = json.loads(reply.head)
    if "error" in head:
        raise TimeoutError("timed out") if head.get("timed_out") else ConnectionError(head["error"])
    return head, io.BytesIO(reply.body.to_bytes())


def adapt_urllib(module):
    from urllib.response import addinfourl

    def open_url(_handler, request):
        try:
            head, body = _send(
                request.full_url, request.get_method(), request.header_items(), request.data, request.timeout
            )
        except OSError as error:
            raise module.URLError(error) from None
        headers = HTTPMessage()
        for name, value in head["headers"]:
            headers[name] = value
        response = addinfourl(body, headers, head["url"], head["status"])
        response.msg = response.reason = head["reason"]
        response.getheader, response.getheaders = headers.get, headers.items
        return response

    class HTTPSHandler(module.AbstractHTTPHandler):
        """Leaves TLS to the browser, so it needs no SSL context."""

        def __init__(self, *_args, **_options):
            super().__init__()

        https_open = open_url
        https_request = module.AbstractHTTPHandler.do_request_

    module.HTTPHandler.http_open = open_url
    module.HTTPSHandler = HTTPSHandler


def adapt_requests(module):
    from urllib3 import HTTPResponse

    def send(adapter, request, stream=False, timeout=None, **_options):
        if isinstance(timeout, tuple):
            timeout = timeout[-1]
        try:
            head, body = _send(request.url, request.method, request.headers.items(), request.body, timeout)
        except TimeoutError as error:
            raise module.ReadTimeout(error, request=request) from None
        except OSError as error:
            raise module.ConnectionError(error, request=request) from None
        raw = HTTPResponse(body, head["headers"], head["status"], reason=head["reason"], preload_content=False)
        response = adapter.build_response(request, raw)
        response.url = head["url"]
        return response

    module.HTTPAdapter.send = send
