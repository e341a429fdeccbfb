"""UM-Bridge's own server and client, on a model that returns its input.

um_bridge.py serve PORT SIZE
um_bridge.py call URL SIZE SECONDS    prints the requests a second
"""
import functools
import math
import sys
import time

import umbridge
from aiohttp import web

mode, place, size = sys.argv[1], sys.argv[2], int(sys.argv[3])


class Echo(umbridge.Model):
    def get_input_sizes(self, config):
        return [size]

    def get_output_sizes(self, config):
        return [size]

    def supports_evaluate(self):
        return True

    def __call__(self, inputs, config):
        return inputs


if mode == "serve":
    web.run_app = functools.partial(web.run_app, host="127.0.0.1")  # else it listens on every interface
    umbridge.serve_models([Echo("forward")], int(place))
else:
    model = umbridge.HTTPModel(place, "forward")
    point = [[math.sin(j) for j in range(size)]]
    count, start = 0, time.perf_counter()
    while time.perf_counter() - start < float(sys.argv[4]):
        assert model(point) == point
        count += 1
    print(count / (time.perf_counter() - start))
