"""What a page's viewer has to draw from."""

import gzip
import json
import re
from base64 import b64decode


def accounts_in(page):
    """By address. A whole account takes the place of its summary, as in the viewer."""
    packs = re.findall(r'class="accounts">([^<]*)<', page)
    lists = (json.loads(gzip.decompress(b64decode(pack))) for pack in packs)
    return {account["address"]: account for accounts in lists for account in accounts}
