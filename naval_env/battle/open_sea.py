from naval_env.compiler import rule


@rule
def draw_encounter(battle, template):
    pass
