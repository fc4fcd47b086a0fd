"""A Pi that starts from a card, on folders. No command is really run."""

import subprocess

from companion.devices.host.machine import MODEL_FILE, Machine
from companion.pi.card.on_pi.report import ReportedChanges
from companion.pi.card.on_pi.startup import start
from companion.pi.installer.places import CURRENT
from companion.sim.pi_files import MODELS, put


class PowerCut(BaseException):
    pass


class Pi:
    def __init__(self, card):
        self.card, self.machine = card, Machine(card.root, True, frozenset())
        self.doctor, self.failing, self.steps_left = "ok        model", None, None
        put(self.machine, MODEL_FILE, MODELS["zero2"])

    def step(self):
        if self.steps_left == 0:
            raise PowerCut
        if self.steps_left:
            self.steps_left -= 1

    def execute(self, command, _capture):
        self.step()
        self.commands.append(line := " ".join(command))
        answer = self.doctor if line.endswith("doctor") else ""
        if self.failing and self.failing in line:
            return subprocess.CompletedProcess(command, 1, "", "It is not there.")
        if "dpkg-query" in line and (command[-1] == "gcc" or self.machine.read(command[-1])):
            answer = "installed"
        elif "apt-get" in line and "install" in command:
            put(self.machine, command[-1], "installed")
        elif "venv" in command:
            put(self.machine, f"{command[-1]}/version")
        elif "--find-links" in command:
            python = next(word for word in command if word.endswith("bin/python"))
            put(self.machine, python.replace("bin/python", "version"), self.card.version)
        return subprocess.CompletedProcess(command, 0, answer, "")

    def start(self):
        self.commands = []
        status = start(ReportedChanges(self.machine, self.execute))
        assert self.ran("systemd-notify --ready"), "the board would wait for ever"
        return status

    def ran(self, words):
        return [line for line in self.commands if words in line]

    def order_of(self, *phrases):
        return [phrase for line in self.commands for phrase in phrases if phrase in line]

    @property
    def version(self):
        return self.machine.read(f"{CURRENT}/version")

    @property
    def report(self):
        return self.card.files["aggravation/report.txt"].decode()
