"""The DM's page for a game in progress. It shows a session, and each click calls one method."""
