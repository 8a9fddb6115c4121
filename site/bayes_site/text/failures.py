"""Why something that the page fetches did not come."""

from bayes_site.text.language import N_

# By the causes that scripts/download.js tells apart.
FAILURES = {
    "download": N_("A part of the site did not arrive. Check the connection, and try again."),
    "outdated": N_("The site has been updated. Press Reload, and try again."),
    "missing": N_("The site’s server did not give a file. If you must log in, do so again."),
    "policy": N_("The security policy of this site’s host does not allow this."),
    "unreadable": N_("The file could not be read. Check that it is still there, and try again."),
}
