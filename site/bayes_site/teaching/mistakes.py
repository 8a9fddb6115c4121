"""The mistakes that the marker can name."""

from bayes_site.text.language import N_

MISTAKES = {
    "unnormalised": N_("Not normalised: divide by the total."),
    "no-prior": N_("This ignores the prior."),
    "reversed": N_("This is the conditional the wrong way round."),
    "swapped": N_("Heads and tails, or successes and failures, are swapped."),
    "added": N_("The probabilities were added. To get them all together, multiply."),
    "old-prior": N_("This uses the first prior again. The last posterior is the new prior."),
    "sd-as-variance": N_("A standard deviation is mixed up with a variance, which is its square."),
    "no-n": N_("This forgets n: each reading adds its own precision."),
    "first-only": N_("This uses only the first piece of data. The rest count too."),
    "last-only": N_("This uses only the last piece of data. The earlier ones count too."),
    "unweighted": N_("This is a plain average. Weight each value by its probability."),
    "mode-for-mean": N_("This is the most probable value, not the mean."),
    "trials-for-failures": N_("This adds all the trials to b. Only the failures go there."),
    "balancing": N_("Later flips do not balance out the earlier ones. They only swamp them."),
    "one-sd": N_("One standard deviation each way holds about 68%. For 95%, take two."),
    "upside-down": N_("The ratio is upside down."),
    "uncapped": N_("A probability cannot be above 1. A step uphill is always taken."),
    "wrong-way": N_("The chain moves if the random number is below the probability of moving."),
    "no-repeats": N_("A step that stays still counts: the same value is drawn again."),
    "n-for-exposure": N_(
        "This counts the observations. It is their exposure or time that adds up."
    ),
    "waits-as-counts": N_("These are waits. Each ends in one event, and they add up to the time."),
    "rate-as-scale": N_("Here b is a rate, not a scale, so divide by it."),
    "plug-in": N_("This takes the mean for the true rate, and so leaves out its uncertainty."),
    "n-for-freedom": N_(
        "This uses n where n − 1 belongs. Estimating the mean uses up one degree of freedom."
    ),
    "spread-for-scale": N_("This is the spread of single readings. Their mean is surer than that."),
    "normal-for-t": N_("This uses the normal’s 1.96. With the spread unknown, use Student’s t."),
    "no-gap": N_("This leaves out the gap between the prior’s mean and the data’s."),
    "one-weight": N_("The total needs the prior weight of every category, not of one."),
    "wrong-order": N_("This is A − B, where B − A was asked for."),
    "sds-added": N_("Standard deviations do not add. Their squares do."),
    "variances-subtracted": N_("Variances add even for a difference: both groups are uncertain."),
}
