// Stepping through the server's entry plan: the twin of scorepad/pad/steps.py.
// It counts and subtracts. It knows no points and no house rule.

export const kind = (field) => field.split(".")[0];
export const isBid = (field) => kind(field).endsWith("bid");
export const isCount = (field) => kind(field).endsWith("took");

const isNil = (bid) => bid === "nil" || bid === "blind nil";
const tricksBid = (bid) => Number(String(bid).replace("blind ", "")) || 0;
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const sum = (fields, entries) => total(fields.map((field) => entries[field] ?? 0));
const missing = (fields, entries) => fields.filter((field) => !(field in entries));

export const sideOf = (plan, field) =>
  plan.sides.find((side) => [side.bid, side.took, ...side.bids, ...side.tooks].includes(field));
export const hasBid = (side, entries) => side.bid in entries || !missing(side.bids, entries).length;
export const contract = (side, entries) =>
  total([side.bid, ...side.bids].map((field) => tricksBid(entries[field])));

export function shown(plan, entries, field) {
  const side = sideOf(plan, field);
  if (field in entries || !side) return entries[field] ?? null;
  if (field === side.bid && hasBid(side, entries)) return contract(side, entries);
  if (side.bids.includes(field) && side.bid in entries) return `side ${entries[side.bid]}`;
  return null;
}

export function label(plan, entries, field) {
  const value = String(shown(plan, entries, field) ?? "");
  return value.startsWith("side") ? "" : value;
}

export function bidsItself(plan, entries, number) {
  const fields = Object.keys(entries);
  const played = fields.some(isCount) || "thrown_in" in entries;
  const unbid = number === 1 && plan.first_hand_unbid && !fields.some(isBid);
  return unbid && (played || !plan.carried_over);
}

export function openBids(plan, entries, dealer, number) {
  if (bidsItself(plan, entries, number)) return [];
  return plan.deals[dealer].order.flatMap((field) => {
    const side = sideOf(plan, field);
    if (hasBid(side, entries) || field in entries) return [];
    return field === side.bid && contract(side, entries) ? missing(side.bids, entries) : [field];
  });
}

const nilCounts = (side, entries) => side.tooks.filter((_, i) => isNil(entries[side.bids[i]]));

function counters(side, entries) {
  const nils = nilCounts(side, entries);
  const partners = side.tooks.filter((took) => !nils.includes(took));
  if (!nils.length || !side.bid) return [side.took];
  return [...nils, ...(partners.length < 2 ? partners : [side.took])];
}

export function openCounts(plan, entries) {
  if (entries.thrown_in) return [];
  const ranked = plan.sides.flatMap((side) => {
    const nils = nilCounts(side, entries);
    const rank = (field) => (nils.includes(field) ? 0 : nils.length ? 1 : 2);
    return missing(counters(side, entries), entries).map((field) => [rank(field), field]);
  });
  return ranked.sort((a, b) => a[0] - b[0]).map(([, field]) => field);
}

export function highestBid(plan, entries, field) {
  const side = sideOf(plan, field);
  if (field === side.bid) return plan.tricks;
  const partners = side.bids.filter((other) => other !== field);
  return plan.tricks - total(partners.map((other) => tricksBid(entries[other] ?? +!plan.nil)));
}

export function countRange(plan, entries, field) {
  if (field in entries) return [0, plan.tricks];
  const side = sideOf(plan, field);
  const others = plan.sides.filter((other) => other !== side);
  const taken = total(others.map((other) => entries[other.took] ?? sum(other.tooks, entries)));
  const [most, own] = [entries[side.took] ?? plan.tricks - taken, sum(side.tooks, entries)];
  return field === side.took ? [own, most] : [0, most - own];
}

export function enter(plan, before, field, value) {
  const entries = { ...before };
  if (isCount(field)) {
    const recounted = (entries[field] ?? value) !== value;
    for (const old of Object.keys(entries)) if (recounted && isCount(old)) delete entries[old];
    delete entries.thrown_in;
  }
  entries[field] = value;
  if (isCount(field)) infer(plan, entries);
  else makeRoom(sideOf(plan, field), entries, field);
  return entries;
}

function makeRoom(side, entries, field) {
  if (!(side.bid in entries)) return;
  const allNil = side.bids.every((own) => isNil(entries[own]));
  if (field === side.bid) {
    for (const own of side.bids) if (allNil || !isNil(entries[own])) delete entries[own];
  } else if (allNil || !isNil(entries[field])) delete entries[side.bid];
}

function infer(plan, entries) {
  const fill = (parts, whole) => {
    const [unknown, left] = [missing(parts, entries), whole - sum(parts, entries)];
    if (left === 0 || (unknown.length === 1 && left > 0)) unknown.forEach((f) => (entries[f] = left));
  };
  for (let known; known !== (known = Object.keys(entries).length); ) {
    for (const side of plan.sides) {
      if (side.took in entries) fill(side.tooks, entries[side.took]);
      else if (!missing(side.tooks, entries).length) entries[side.took] = sum(side.tooks, entries);
    }
    fill(plan.sides.map((side) => side.took), plan.tricks);
  }
}

export function said(plan, before, after, field) {
  if (isBid(field)) return [[plan.names[field], `bid ${after[field]}`]];
  const inferred = plan.sides
    .flatMap((side) => counters(side, after))
    .filter((other) => other !== field && other in after && after[other] !== before[other]);
  return [field, ...inferred].map((each) => [plan.names[each], `took ${after[each]}`]);
}
