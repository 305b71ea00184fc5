from decimal import Decimal

import pytest

from naval_env.errors import NavalError
from naval_env.tax import CrewTax, crew_tax


@pytest.mark.rule("TAX-1", "TAX-2")
@pytest.mark.worked("CV-6", "CV-7")
@pytest.mark.parametrize(
    ("crew", "party", "wage", "gold", "tax"),
    [(26, 6, 3, 100, 6), (26, 6, 3, 250, 15), (70, 4, 5, 1000, 330)],
)
def test_the_daily_payroll_is_withheld_from_every_hundred_gold(crew, party, wage, gold, tax):
    assert crew_tax(crew, party, wage, gold) == tax


@pytest.mark.rule("TAX-1", "TAX-3")
def test_the_wage_is_three_silver_unless_agreed():
    account = CrewTax(26, 6)
    assert (account.hands, account.payroll, account.rate) == (20, 6, 6)


@pytest.mark.rule("TAX-3")
@pytest.mark.loophole("CHASE-5")
def test_a_party_larger_than_the_crew_is_paid_nothing():
    assert CrewTax(2, 6).hands == 0
    assert crew_tax(2, 6, 3, 1000) == 0


@pytest.mark.rule("TAX-3")
def test_the_crew_never_takes_more_than_everything():
    assert crew_tax(600, 0, 5, 80) == 80


@pytest.mark.rule("TAX-3")
@pytest.mark.loophole("CHASE-5")
def test_splitting_loot_does_not_round_the_tax_away():
    account = CrewTax(26, 6)
    assert crew_tax(26, 6, 3, 0.1) == 0
    assert sum(account.add(0.1) for _ in range(1000)) == account.withheld == 6
    assert account.net == 100


@pytest.mark.rule("TAX-3")
def test_the_tax_rounds_down_to_the_copper():
    assert crew_tax("26", "6", "2.5 sp", "1,000.39 gp") == Decimal("50.01")


@pytest.mark.rule("TAX-2", "TAX-3")
def test_a_loss_refunds_nothing_and_is_made_good_untaxed():
    account = CrewTax(26, 6)
    assert [account.add(gold) for gold in (100, -50, 50, 100)] == [6, 0, 0, 6]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ((-1, 4, 3, 100), "crew: -1 is out of range"),
        ((26, 2.5, 3, 100), "party: expected a whole number"),
        ((26, 6, -3, 100), "wage: -3 sp is out of range"),
        ((26, 6, "3 gp", 100), "wage: expected an amount in sp"),
        ((26, 6, 3, 0.001), "gold: 0.001 gp is not a whole number of copper"),
        ((26, 6, 3, float("nan")), "gold: expected an amount in gp"),
    ],
)
def test_bad_values_are_named(values, message):
    with pytest.raises(NavalError, match=message):
        crew_tax(*values)
