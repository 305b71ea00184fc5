def pytest_configure(config):
    config.addinivalue_line("markers", "rule(*ids): the rules that this test would fail without")
    config.addinivalue_line("markers", "worked(*ids): the rulebook's worked values that it checks")
    config.addinivalue_line(
        "markers", "loophole(*numbers): the exploits that it shows to be closed"
    )
