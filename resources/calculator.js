// The sheet's form: reads the boxes, works through `Rules`, and words the answers. ES5, for every viewer.
// `data` is generated from the rule pack and the character. Nothing that was typed is ever run or echoed.

// MuPDF and older Okular have only `value`.
function textOf(field) {
  var text = field.valueAsString;
  return String(text === undefined ? field.value : text);
}

function Calculator(doc, data) {
  "use strict";

  var rules = data.rules;
  var MOST_SNEAK = 100;
  var DIE = [[1, rules.faces.length]];
  var writing = false;
  var written = {};
  var timers = [];

  // Ends the work on a block. Its text takes the place of the answer.
  function Refusal(text) {
    this.text = text;
  }

  // Reading. Viewers turn `value` into a number in different ways, so all is read here, as text.

  function typed(name) {
    var text = textOf(doc.getField(name)).replace(/\u2212/g, "-").trim();
    return text === "NaN" ? "" : text; // pdf.js makes this of a space.
  }

  function whole(text, low, high) {
    var number = /^[+-]?\d+$/.test(text) ? parseInt(text, 10) : NaN;
    return number >= low && number <= high ? number : null;
  }

  // MuPDF gives the line's label in place of its number. An attack's label begins with its number.
  function picked(box, text) {
    var line = whole(text, 1, box.high) || box.options.indexOf(text) + 1 || whole(text.split(".")[0], 1, box.high);
    if (line) return line;
    throw new Refusal(box.label + ": pick a line of the list.");
  }

  function read(box, text) {
    if (box.kind === "switch") return text !== "Off" && text !== "";
    if (box.kind === "choice") return picked(box, text) - 1;
    if (text === "") return box.blank;
    if (box.kind === "dice") {
      var parts = /^(\d*)d(\d+)$/i.exec(text.replace(/ /g, "")) || ["", "0", "0"];
      var group = [whole(parts[1] || "1", 1, MOST_SNEAK), whole(parts[2], 1, MOST_SNEAK)];
      if (group[0] && group[1]) return { dice: [group], flat: 0 };
      throw new Refusal(box.label + ": type dice such as 2d6.");
    }
    var number = whole(text, box.low, box.high);
    if (number !== null) return number;
    throw new Refusal(box.label + ": type a whole number, " + box.low + " to " + box.high + ".");
  }

  function readAll(block) {
    var given = {};
    data.boxes[block].forEach(function (box) {
      given[box.key] = read(box, typed(block + "_" + box.key));
    });
    return given;
  }

  // Dice are lists of [number, sides]. A source of rolls gives the total for a named roll.

  function diceText(dice) {
    return dice.map(function (group) { return group[0] + "d" + group[1]; }).join("+");
  }

  function total(dice, face) {
    var sum = 0;
    dice.forEach(function (group) {
      for (var count = 0; count < group[0]; count++) sum += face(group[1]);
    });
    return sum;
  }

  function typedRoll(name, dice) {
    var low = total(dice, function () { return 1; });
    var high = total(dice, function (sides) { return sides; });
    var text = typed("attack_die_" + name);
    var number = whole(text, low, high);
    if (number !== null) return number;
    if (text === "") throw new Refusal(data.dice[name] + ": type " + diceText(dice) + ", or press Roll.");
    throw new Refusal(data.dice[name] + ": " + diceText(dice) + " shows " + low + " to " + high + ".");
  }

  function randomRoll(dice, advantage) {
    function once() {
      return total(dice, function (sides) { return 1 + Math.floor(Math.random() * sides); });
    }
    return advantage ? (advantage > 0 ? Math.max : Math.min)(once(), once()) : once();
  }

  // Wording.

  function signed(number) {
    return number < 0 ? String(number) : "+" + number;
  }

  // Rounded half up, but never to a certainty that it is not.
  function percent(chance) {
    var rounded = Math.floor((200 * chance[0] + chance[1]) / (2 * chance[1]));
    if (chance[0] > 0 && rounded === 0) return "<1%";
    return chance[0] < chance[1] && rounded === 100 ? ">99%" : rounded + "%";
  }

  function step(out, name, how, left) {
    out[name + "_how"] = how;
    out[name + "_left"] = String(left);
  }

  function dieStep(out, name, face, bonus) {
    var counts = Rules.counts(rules, face);
    var rolled = counts === face ? face + " rolled" : counts + " for a natural " + face;
    step(out, name, rolled + ", " + signed(bonus), counts + bonus);
    return counts + bonus;
  }

  function layerSteps(out, passed) {
    if (passed.defense) step(out, "score", "takes off " + passed.defense.takes, passed.defense.left);
    if (passed.field) {
      var did = passed.field.left ? "takes off " + passed.field.takes : "holds";
      step(out, "field", did + "; " + passed.ap + " AP left", passed.field.left);
    }
    if (passed.armor) step(out, "plate", "takes off " + passed.armor.takes, passed.armor.left);
  }

  function toughnessStep(out, left, toughness) {
    var damage = Math.max(left - toughness, 0);
    if (toughness) step(out, "tough", toughness > 0 ? "takes off " + toughness : "adds " + -toughness, damage);
    return damage;
  }

  // The first block: an attack by this character.

  function merged(plain, changes) {
    var whole = {};
    Object.keys(plain).forEach(function (key) { whole[key] = key in changes ? changes[key] : plain[key]; });
    return whole;
  }

  function chosenAttack(given) {
    if (given.stance && given.option && !data.combines) {
      throw new Refusal("This sheet takes an option or a stance, and not both.");
    }
    var changes = data.variants[[given.stance || 0, given.option || 0, given.which].join(" ")];
    if (changes === null) throw new Refusal("Option: this attack cannot be made that way.");
    var attack = merged(data.attacks[given.which], changes || {});
    return (!given.spray && attack.bursts[given.burst]) || attack;
  }

  function plan(attack, given) {
    var band = given.range ? rules.bands[data.ranges[given.range - 1]] : rules.bands[attack.bands[0]];
    if (attack.bands.indexOf(rules.bands.indexOf(band)) < 0) {
      throw new Refusal("Range: this attack cannot be made at that range.");
    }
    if (given.action >= attack.actions) throw new Refusal("Action: this attack has only " + attack.actions + ".");
    if (given.burst > 1 && !attack.autofire) throw new Refusal("Burst: this attack has no automatic fire.");
    if (given.spray > given.burst) throw new Refusal("Spray: fire at least one round for each block.");
    if (given.blast && !attack.blasts) throw new Refusal("Blast: this attack has no blast or automatic fire.");
    if (given.charge > attack.charges.length) throw new Refusal("Charge: not with this attack at that pace.");
    return attack.save ? Rules.resisted(rules, attack, given) : Rules.strike(rules, attack, band, given);
  }

  function locate(given, planned, quality, roll) {
    if (given.called) return rules.locations[given.called - 1];
    if (quality !== "critical") return rules.locations[rules.usualLocation];
    var face = roll("location", [[1, planned.locationDie]], 0);
    return rules.locations.filter(function (location) { return location.faces.indexOf(face) >= 0; })[0];
  }

  function wound(out, attack, given, planned, quality, margin, roll) {
    var rolled = roll("weapon", attack.dice, planned.diceAdvantage);
    var factor = quality === "critical" ? rules.criticalFactor : 1;
    var added = attack.added[quality === "halved" ? "ordinary" : quality];
    var blow = rolled * factor + added;
    var how = rolled + " rolled" + (factor > 1 ? " x " + factor : "") + ", " + signed(added);
    if (planned.charge) {
      var speed = attack.dice.length ? roll("speed", [[planned.charge, attack.dice[0][1]]], 0) : 0;
      // A charge at most doubles the blow.
      var rush = speed + Math.min(planned.impact, Math.max(blow + speed, 0));
      blow += rush;
      how += ", " + signed(rush) + " charging";
    }
    if (quality === "halved") {
      blow = Math.floor(blow / 2);
      how += ", halved";
    }
    step(out, "blow", how, blow);

    var passed = Rules.layers(blow, attack.penetration, Rules.guardAgainst(attack, planned, given));
    var left = passed.left;
    layerSteps(out, passed);
    if (left <= 0) return 0;
    function add(name, dice, flat) {
      var more = roll(name, dice, 0) + flat;
      left += more;
      step(out, name, "adds " + more, left);
    }
    var rounds = Rules.extraDice(attack, planned, margin);
    var sneak = planned.sneak && (planned.sneak.dice.length || planned.sneak.flat);
    if (sneak && quality !== "fumble") add("sneak", planned.sneak.dice, planned.sneak.flat);
    if (rounds && attack.dice.length) add("extra", [[rounds, attack.dice[0][1]]], 0);
    return toughnessStep(out, left, given.toughness);
  }

  function resolveAttack(out, source) {
    function roll(name, dice, advantage) {
      if (!dice.length) return 0;
      out[name + "_needs"] = diceText(dice) + ["", ", better of 2", ", worse of 2"][(advantage + 3) % 3];
      return source(name, dice, advantage);
    }
    var given = readAll("attack");
    var attack = chosenAttack(given);
    out.summary = attack.summary;
    var planned = plan(attack, given);
    out.chance = percent(Rules.chance(rules, attack, planned));
    if (!attack.casting || cast(out, attack.casting, roll)) {
      (attack.save ? resist : contest)(out, attack, given, planned, roll);
    }
    Object.keys(data.dice).forEach(function (name) {
      out[name + "_needs"] = out[name + "_needs"] || "not needed";
    });
  }

  function cast(out, casting, roll) {
    var total = rules.takenDie + casting.bonus;
    if (Rules.needsNoDie(rules, casting)) {
      step(out, "casting", "takes " + rules.takenDie + ", " + signed(casting.bonus), total);
    } else {
      total = dieStep(out, "casting", roll("casting", DIE, casting.roll), casting.bonus);
    }
    out.casting_how += ", against CR " + casting.cr;
    if (total < casting.cr) out.answer = "Miscast by " + (casting.cr - total);
    return total >= casting.cr;
  }

  function harm(attack, planned, quality, damage, saved) {
    var key = quality + (planned.sneak ? 1 : 0) + (damage ? 1 : 0) + (saved ? 1 : 0);
    return ": " + damage + " damage" + (attack.riders[key] || "");
  }

  function resist(out, attack, given, planned, roll) {
    step(out, "strike", "no roll: the CR of a " + attack.save.name + " save", planned.cr);
    var saved = dieStep(out, "against", roll("defense", DIE, 0), planned.against) >= planned.cr;
    var share = saved ? attack.save.made : "all";
    if (share === "none") {
      out.answer = "Saved: no damage";
      return;
    }
    var quality = share === "half" ? "halved" : "ordinary";
    var damage = wound(out, attack, given, planned, quality, 0, roll);
    out.answer = (saved ? "Saved" : "Save failed") + harm(attack, planned, quality, damage, saved);
  }

  function contest(out, attack, given, planned, roll) {
    var face = roll("strike", DIE, planned.advantage);
    var margin = dieStep(out, "strike", face, planned.bonus);
    if (planned.opposed) {
      margin -= dieStep(out, "against", roll("defense", DIE, 0), planned.against);
    } else {
      margin -= planned.against;
      step(out, "against", "unopposed", planned.against);
    }
    var quality = Rules.quality(planned, face);
    if (margin >= planned.leastMargin) {
      var location = locate(given, planned, quality, roll);
      var damage = wound(out, attack, given, planned, quality, margin, roll);
      out.answer = data.hits[quality] + ", " + location.name + harm(attack, planned, quality, damage, false);
    } else if (quality === "fumble") {
      var wild = Math.max(roll("weapon", attack.dice, 0) + attack.flat, 0);
      out.answer = "Miss, and a Wild Shot of " + wild + " damage";
    } else {
      out.answer = margin ? "Miss by " + -margin : "Miss: the defender wins ties";
    }
  }

  // The second block: a blow at this character.

  function resolveBlow(out) {
    var given = readAll("blow");
    var body = merged(data.bodies[0], data.bodies[given.stance || 0]);
    if (given.amount === null) throw new Refusal("Type the damage of the next blow.");
    var sources = body.kinds[given.type];
    var kind = sources[Math.min(given.source, sources.length - 1)][given.nonlethal ? 1 : 0];
    var melee = given.melee || body.parries[given.defended - 1];
    var scores = body.defenses[given.defended - 1];
    var passed = Rules.layers(given.amount, given.penetration, {
      defense: scores ? scores[melee ? 0 : given.cover] + Rules.evasion(rules, given.evasive) : 0,
      fieldDr: melee && body.fastOnly ? 0 : kind.fieldDr,
      ap: given.ap || 0,
      armor: given.direct ? 0 : kind.armor[given.location],
      drains: kind.drains,
      spares: kind.spares
    });
    step(out, "blow", "as it lands", given.amount);
    layerSteps(out, passed);
    var damage = 0;
    if (passed.left > 0 && kind.immune) {
      step(out, "tough", "immune", 0);
    } else if (passed.left > 0) {
      if (given.added) step(out, "sneak", "adds " + given.added, passed.left + given.added);
      damage = toughnessStep(out, passed.left + given.added, body.toughness);
    }
    var kindOfHarm = given.nonlethal ? "nonlethal" : kind.dispersed && given.resisted ? "shared" : "lethal";
    var after = Rules.wounds(damage, kindOfHarm, given.temporary || 0, given.vitality || 0, given.health);
    out.answer = damage + " damage. " + data.lives[Rules.life(rules, after, body.structure)];
    out.health_after = String(after.health);
    if ("vitality" in given) out.vitality_after = String(after.vitality);
    if ("temporary" in given) out.temporary_after = String(after.temporary);
    if ("ap" in given) out.ap_after = String(passed.ap);
  }

  // What the form's fields and buttons call.

  function attempt(resolve, source) {
    var out = {};
    try {
      resolve(out, source);
    } catch (problem) {
      if (!(problem instanceof Refusal)) throw problem;
      out.answer = problem.text;
    }
    return out;
  }

  function results() {
    var worked = { attack: null, blow: null };
    var values = {};
    data.results.forEach(function (name) {
      var parts = name.split("_is_");
      var block = parts[0];
      worked[block] = worked[block] || attempt(block === "attack" ? resolveAttack : resolveBlow, typedRoll);
      values[name] = worked[block][parts[1]] || "";
    });
    return values;
  }

  function changed(values) {
    return Object.keys(values).filter(function (name) {
      return textOf(doc.getField(name)) !== String(values[name]);
    });
  }

  // Acrobat and newer Okular calculate again whenever a script sets a field.
  function write(values, names) {
    writing = true;
    try {
      (names || changed(values)).forEach(function (name) {
        doc.getField(name).value = String(values[name]);
        written[name] = true;
      });
    } finally {
      writing = false;
    }
  }

  // The notices say that the viewer cannot calculate, so they go only once the results are true.
  function update() {
    if (writing) return;
    write(results());
    data.notices.forEach(function (name) {
      var notice = doc.getField(name);
      if (notice.display !== display.hidden) notice.display = display.hidden;
    });
  }

  function fill(values) {
    write(values);
    update();
  }

  this.update = update;

  // A sheet that was saved by a viewer without scripts opens with stale results. MuPDF 1.21 crashes if a
  // value is set before the first edit, so there the results wait for that edit, under their notices.
  this.open = function () {
    var isOldMuPdf = doc.calculateNow && doc.getField(data.results[0]).valueAsString === undefined;
    if (!isOldMuPdf || !changed(results()).length) update();
    doc.dirty = false; // Or Acrobat asks to save a sheet that was only opened.
  };

  // pdf.js draws a page with the file's own text in any field that was set before. It says that the page is
  // open a little before it draws the fields, and never says when. A timer that is not kept may not fire.
  this.show = function () {
    if (app.viewerType !== "PDF.js") return;
    timers = [100, 500, 2000].map(function (wait) { return app.setTimeOut('calculatorDo("redraw");', wait); });
  };

  this.redraw = function () {
    write(results(), data.results.filter(function (name) { return written[name]; }));
  };

  this.roll = function () {
    var values = {};
    Object.keys(data.dice).forEach(function (name) { values["attack_die_" + name] = ""; });
    attempt(resolveAttack, function (name, dice, advantage) {
      var rolled = randomRoll(dice, advantage);
      values["attack_die_" + name] = rolled;
      return rolled;
    });
    fill(values);
  };

  this.take = function () {
    var out = attempt(resolveBlow);
    if (!out.health_after) return;
    var values = { blow_amount: "", blow_added: "" };
    ["temporary", "vitality", "health", "ap"].forEach(function (pool) {
      if (out[pool + "_after"]) values["blow_" + pool] = out[pool + "_after"];
    });
    fill(values);
  };
}

var sheet = this;
var calculator = null;

// Every action of the PDF comes here. A page that is cut out has the script and no form.
function calculatorDo(action) {
  var numbers = sheet.getField("numbers");
  if (!numbers) return;
  calculator = calculator || new Calculator(sheet, JSON.parse(textOf(numbers)));
  calculator[action]();
}

calculatorDo("open");
