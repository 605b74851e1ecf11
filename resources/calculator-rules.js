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

  // What the situation adds to each side's die, and what a hit will roll.
  function strike(rules, attack, band, given) {
    var edge = rules.edge;
    var auto = rules.autofire;
    var pointBlank = band.use === "point-blank" && attack.pointBlank;
    var highGround = given.high_ground || (given.prone && band.use !== "ranged");
    var cover = given.prone && band.use === "ranged" && !highGround ? band.out * edge.prone_cover : 0;
    var opposed = given.defense !== null && !given.surprise;

    var bonus = attack.bonus + given.bonus + attack.sizes[given.size] - given.action * rules.actionPenalty;
    if (band.strike < 0) bonus += band.strike * (given.burst > 1 ? auto.range_factor : 1);
    else if (pointBlank) bonus += band.strike;
    if (given.burst === auto.short_burst) bonus += auto.short_burst_strike;
    if (attack.recoils) bonus += Math.min(attack.steady - Math.floor(given.burst / auto.recoil_rounds), 0);
    bonus += Math.min(given.aim * edge.aim, attack.mostAim);
    if (given.called) bonus += rules.locations[given.called - 1].called;
    if (given.flanking) bonus += edge.flanking;
    if (highGround) bonus += edge.high_ground;
    if (given.surprise) bonus += edge.surprise;

    return {
      bonus: bonus,
      opposed: opposed,
      against: (opposed ? given.defense : rules.cr) + cover,
      // The defender wins ties, and a CR only has to be reached.
      leastMargin: opposed ? 1 : 0,
      advantage: attack.advantages[given.roll],
      diceAdvantage: (pointBlank || given.surprise || attack.diceAdvantage > 0) - (attack.diceAdvantage < 0),
      sneak: given.sneak || (given.surprise || given.flanking ? attack.sneak : null),
      criticalFrom: attack.criticalFrom - (highGround ? edge.high_ground_critical : 0),
      locationDie: band.locationDie
    };
  }

  function quality(planned, face) {
    return face === 1 ? "fumble" : face >= planned.criticalFrom ? "critical" : "ordinary";
  }

  // Exactly, as [ways to hit, ways in all].
  function chance(rules, planned) {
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
      armor: attack.armorShares.reduce(share, given.armor),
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
  function wounds(damage, harm, vitality, health) {
    var wanted = { lethal: 0, nonlethal: damage, shared: Math.ceil(damage / 2) }[harm];
    var buffered = Math.min(wanted, vitality);
    return { vitality: vitality - buffered, health: health - damage + buffered };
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
    quality: quality,
    chance: chance,
    guardAgainst: guardAgainst,
    layers: layers,
    wounds: wounds,
    life: life
  };
})();
