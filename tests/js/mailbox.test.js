import assert from "node:assert/strict";
import { test } from "node:test";
import { Mailbox } from "../../optprec_ui/static/session/mailbox.js";

/** A mailbox that a server has greeted, and all that it sends. */
function connected() {
  const [mailbox, sent] = [new Mailbox(), []];
  const answer = (receipt = {}) =>
    mailbox.acknowledge(
      { session: "first", client: sent.at(-1)?.client ?? "", acknowledged: 0, ...receipt },
      (_, mail) => sent.push(mail),
    );
  answer();
  return { mailbox, sent, answer, last: () => sent.at(-1).operations.map(({ type }) => type) };
}

test("an operation is sent again until it is acknowledged", () => {
  const { mailbox, answer, last } = connected();
  const numbers = ["a", "b"].map((type) => mailbox.post({ type }));
  assert.deepEqual(last(), ["a", "b"]);
  answer({ acknowledged: 1 });
  assert.deepEqual(
    numbers.map((n) => mailbox.done(n)),
    [true, false],
  );
  mailbox.post({ type: "c" });
  assert.deepEqual(last(), ["b", "c"]);
  answer({ acknowledged: 3 });
  assert.ok(mailbox.settled);
});

test("previews wait their turn, and only the latest goes", () => {
  const { mailbox, sent, answer, last } = connected();
  for (const type of ["a", "b", "c"]) mailbox.preview({ type });
  assert.equal(sent.length, 1);
  answer({ acknowledged: 1 });
  assert.deepEqual(last(), ["c"]);
  mailbox.preview({ type: "d" });
  mailbox.post({ type: "e" });
  answer({ acknowledged: 3 });
  assert.deepEqual(last(), ["c", "e"]);
});

test("after a restart of the server, strokes go to the new one and the rest is dropped", () => {
  const { mailbox, sent, answer, last } = connected();
  mailbox.post({ type: "a" });
  mailbox.post({ type: "add", stroke: "s" });
  answer({ session: "second", client: "" });
  assert.deepEqual([sent.at(-1).session, sent.at(-1).carried, last()], ["second", true, ["add"]]);
  answer({ session: "second", acknowledged: 2 });
  mailbox.post({ type: "b" });
  assert.deepEqual([sent.at(-1).carried, last()], [false, ["b"]]);
});

test("what gets no answer is said to be overdue, and sent again", () => {
  const { mailbox, sent, answer } = connected();
  const told = [];
  mailbox.onOverdue = (overdue) => told.push(overdue);
  mailbox.post({ type: "a" });
  mailbox.remind();
  mailbox.remind();
  assert.deepEqual(sent[1].operations, sent[0].operations);
  assert.notDeepEqual(sent[1], sent[0]);
  answer({ acknowledged: 1 });
  mailbox.remind();
  assert.deepEqual([sent.length, told], [2, [false, true, false, false]]);
});

test("strokes outlast a reload, unless Python has had them", () => {
  let kept;
  const before = new Mailbox(null, (unsent) => {
    kept = unsent;
  });
  for (const stroke of ["had", "lost"]) before.post({ type: "add", stroke });
  const sent = [];
  new Mailbox(kept).acknowledge(
    { session: "first", client: kept.client, acknowledged: 1 },
    (_, mail) => sent.push(mail),
  );
  assert.deepEqual(
    sent.flatMap(({ operations }) => operations.map(({ stroke }) => stroke)),
    ["lost"],
  );
});

test("what was acknowledged to an earlier client settles nothing", () => {
  const [old, remounted] = [connected(), connected()];
  old.mailbox.post({ type: "a" });
  remounted.mailbox.post({ type: "b" });
  assert.notEqual(remounted.sent[0].client, old.sent[0].client);
  remounted.answer({ client: old.sent[0].client, acknowledged: 1 });
  assert.ok(!remounted.mailbox.settled);
});
