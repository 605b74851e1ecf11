// The combat rules that the sheet's form needs, in ES5 for every PDF viewer.
// They mirror the Python package `combat`, and the parity test holds the two together.
// Every number of the game comes in through `rules`, `attack` and `guard`.

var Rules = (function () {
  "use strict";

  // A share is [numerator, denominator], and rounds down.
  function share(amount, part) {
    return Math.floor((amount * part[0]) / part[1]);
  }

  function counts(rules, face) {
    return rules.faces[face - 1];
  }

  // A power with a save has no strike roll, so nothing of the situation counts.
  function resisted(rules, attack, given) {
    return {
      cr: attack.save.cr + given.bonus - given.action * rules.actionPenalty,
      against: given.defense === null ? rules.saveBase : given.defense,
      diceAdvantage: attack.diceAdvantage,
      rounds: 1
    };
  }

  function evasion(rules, feet) {
    return feet === null ? 0 : rules.edge.evasive + Math.floor(feet / rules.edge.evasive_feet);
  }

  // What the situation adds to each side's die, and what a hit will roll.
  function strike(rules, attack, band, given) {
    var edge = rules.edge;
    var auto = rules.autofire;
    var blast = given.blast ? rules.blasts[given.blast - 1] : null;
    var atRange = attack.strikes[rules.bands.indexOf(band)];
    var pointBlank = band.use === "point-blank" && attack.pointBlank;
    var highGround = given.high_ground || attack.highGround || (given.prone && band.use !== "ranged");
    var cover = given.prone && band.use === "ranged" && !highGround ? band.out * edge.prone_cover : 0;
    var opposed = given.defense !== null && !given.surprise && !blast;

    var bonus = attack.bonus + given.bonus + attack.sizes[given.size] - given.action * rules.actionPenalty;
    if (atRange < 0) bonus += atRange * (given.burst > 1 || blast ? auto.range_factor : 1);
    else if (pointBlank) bonus += atRange;
    if (given.spray) bonus += given.spray * auto.spray_strike;
    else if (given.burst === auto.short_burst) bonus += auto.short_burst_strike;
    if (attack.recoils) bonus += Math.min(attack.steady - Math.floor(given.burst / auto.recoil_rounds), 0);
    bonus += Math.min(given.aim * edge.aim, attack.mostAim);
    bonus += given.charge * edge.charge_strike;
    if (given.called) bonus += rules.locations[given.called - 1].called;
    if (given.flanking) bonus += edge.flanking;
    if (highGround) bonus += edge.high_ground;
    if (given.surprise) bonus += edge.surprise;

    return {
      bonus: bonus,
      opposed: opposed,
      against: (opposed ? given.defense : blast ? blast.cr : rules.cr) + cover + evasion(rules, given.evasive),
      // The defender wins ties, and a CR only has to be reached.
      leastMargin: opposed ? 1 : 0,
      advantage: attack.advantages[given.roll],
      diceAdvantage: (pointBlank || given.surprise || attack.diceAdvantage > 0) - (attack.diceAdvantage < 0),
      sneak: given.sneak || (given.surprise || given.flanking ? attack.sneak : null),
      criticalFrom: attack.criticalFrom - (highGround ? edge.high_ground_critical : 0),
      locationDie: band.locationDie,
      blast: blast,
      rounds: given.spray ? Math.floor(given.burst / given.spray) : given.burst,
      charge: given.charge,
      impact: given.charge ? Math.floor(attack.charges[given.charge - 1] / edge.impact_feet) : 0
    };
  }

  // How many more dice a hit by this margin rolls.
  function extraDice(attack, planned, margin) {
    var blast = planned.blast;
    if (!blast) return Math.min(margin, planned.rounds - 1);
    var own = attack.dice.reduce(function (sum, group) { return sum + group[0]; }, 0);
    return Math.floor(margin / blast.step) * (blast.dice + blast.sets * own);
  }

  function needsNoDie(rules, casting) {
    return casting.take_ten && casting.bonus + rules.takenDie >= casting.cr;
  }

  function quality(planned, face) {
    return face === 1 ? "fumble" : face >= planned.criticalFrom ? "critical" : "ordinary";
  }

  // That the blow lands in full. Exactly, as [ways to hit, ways in all].
  function chance(rules, attack, planned) {
    var casting = attack.casting;
    var cast = [1, 1];
    if (casting && !needsNoDie(rules, casting)) cast = reach(rules, casting.bonus, casting.cr, casting.roll);
    var lands = [1, 1];
    if (!attack.save) {
      lands = contest(rules, planned);
    } else if (attack.save.made !== "all") {
      var saved = reach(rules, planned.against, planned.cr, 0);
      lands = [saved[1] - saved[0], saved[1]];
    }
    return [cast[0] * lands[0], cast[1] * lands[1]];
  }

  function reach(rules, bonus, cr, advantage) {
    return contest(rules, { bonus: bonus, against: cr, leastMargin: 0, advantage: advantage });
  }

  function contest(rules, planned) {
    var sides = rules.faces.length;
    var theirs = planned.opposed ? rules.faces : [0];
    var hits = 0;
    var all = 0;
    rules.faces.forEach(function (mine, index) {
      // Of two rolls, how many pairs leave this face as the one that is kept.
      var ways = planned.advantage ? 2 * (planned.advantage > 0 ? index : sides - 1 - index) + 1 : 1;
      theirs.forEach(function (other) {
        all += ways;
        if (mine + planned.bonus - other - planned.against >= planned.leastMargin) hits += ways;
      });
    });
    return [hits, all];
  }

  // The target of an attack, as this kind of damage meets it.
  function guardAgainst(attack, planned, given) {
    return {
      defense: planned.opposed ? planned.against : 0,
      fieldDr: share(given.field_dr, attack.fieldShare),
      ap: given.field_ap,
      armor: attack.direct ? 0 : attack.armorShares.reduce(share, given.armor),
      toughness: given.toughness,
      drains: attack.drains,
      spares: attack.spares
    };
  }

  // A blow through the Defense score, the field and the armor. A layer that plays no part is left out.
  function layers(blow, penetration, guard) {
    var passed = { left: blow };
    if (guard.defense > 0) {
      passed.left -= guard.defense;
      passed.defense = { takes: guard.defense, left: Math.max(passed.left, 0) };
    }
    var dr = guard.ap ? guard.fieldDr : 0;
    var absorbs = Math.min(dr, guard.ap);
    var overcome = passed.left > dr;
    var cost = (overcome && !guard.spares ? absorbs : 0) + (guard.drains ? penetration : 0);
    passed.ap = Math.max(guard.ap - cost, 0);
    if (dr || passed.ap !== guard.ap) {
      passed.left = overcome ? passed.left - absorbs : 0;
      passed.field = { takes: absorbs, left: passed.left };
    }
    if (passed.left > 0) {
      var takes = Math.max(guard.armor - penetration, 0);
      passed.left -= takes;
      passed.armor = { takes: takes, left: Math.max(passed.left, 0) };
    }
    return passed;
  }

  // `harm` is "lethal", "nonlethal" or "shared". Health below 0 counts the damage past 0.
  function wounds(whole, harm, temporary, vitality, health) {
    var damage = Math.max(whole - temporary, 0);
    var wanted = { lethal: 0, nonlethal: damage, shared: Math.ceil(damage / 2) }[harm];
    var buffered = Math.min(wanted, vitality);
    var left = temporary - whole + damage;
    return { temporary: left, vitality: vitality - buffered, health: health - damage + buffered };
  }

  function life(rules, body, structure) {
    if (body.health > 0) return "UP";
    if (structure) return "DESTROYED";
    var lingers = body.vitality > 0 && -body.health <= share(body.vitality, rules.deathsDoor);
    return lingers ? "DEATHS_DOOR" : "DEAD";
  }

  return {
    counts: counts,
    strike: strike,
    resisted: resisted,
    evasion: evasion,
    extraDice: extraDice,
    needsNoDie: needsNoDie,
    quality: quality,
    chance: chance,
    guardAgainst: guardAgainst,
    layers: layers,
    wounds: wounds,
    life: life
  };
})();
