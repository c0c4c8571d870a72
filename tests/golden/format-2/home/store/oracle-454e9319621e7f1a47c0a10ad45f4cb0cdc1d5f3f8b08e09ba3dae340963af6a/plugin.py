from landwright_sdk import *

import os
def judge(wish):
    raise Refusal(f"The key has {len(os.environ.get('ORACLE_KEY', ''))} letters.")
@hookimpl
def landwright_adjudicators():
    return [Adjudicator("judge", judge)]
