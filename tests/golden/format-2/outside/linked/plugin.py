from landwright_sdk import *

def go(deed):
    height = deed.layer('height')
    height += 1
@hookimpl
def landwright_verbs():
    return [Verb('go', go, cost=5)]
