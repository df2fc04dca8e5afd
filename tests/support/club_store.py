"""For tests of what a club stores: all that it holds as plain data, and jobs that are killed part of the way."""

import itertools
import os
import warnings
from contextlib import closing

from maproom.saves.club.folder import ClubFolder

_KILLED = 9


def stored_files(folder):
    """Returns the bytes of a club's files, but for its database, its log, its heartbeat and what is hidden."""
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    kept = (path for path in paths if not path.name.startswith(("club.sqlite", "server.log", "heartbeat")))
    return {str(path.relative_to(folder)): path.read_bytes() for path in kept}


def stored_rows(folder):
    """Returns the rows of each table, without the games' stamps, which differ from copy to copy."""
    tables = {}
    with closing(ClubFolder(folder).database) as database:
        for (table,) in database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            names = database.rows("SELECT name FROM pragma_table_info(?) WHERE name != 'stamp'", table)
            columns = ", ".join(f'"{name}"' for (name,) in names)
            tables[table] = sorted(database.rows(f"SELECT {columns} FROM {table}"), key=repr)
    return tables


def is_killed(job, owner, name, call_number):
    """Runs a job in a process that dies, with no cleaning up, as it makes that call of `owner.name`, from 1.

    Returns False if the job finished first. No database that the job uses may be open in this process.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the child needs none of this process's threads
        child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, _KILLED), "the job failed"
        return status == _KILLED

    calls, function = itertools.count(1), getattr(owner, name)

    def call_or_die(*args, **options):
        if next(calls) == call_number:
            os._exit(_KILLED)
        return function(*args, **options)

    try:
        setattr(owner, name, call_or_die)
        job()
        os._exit(0)
    finally:
        os._exit(1)
