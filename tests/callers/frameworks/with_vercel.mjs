// Each line that comes in is a user's turn, and each that goes out a reply.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import { model } from "./snippet.mjs";

const tools = {
  look_up: tool({
    inputSchema: z.object({ order: z.string() }),
    execute: ({ order }) => ({ order, total: 320 }),
  }),
  refund: tool({
    inputSchema: z.object({ order: z.string(), amount: z.number(), reason: z.string() }),
    execute: (given) => {
      appendFileSync("refunds.jsonl", `${JSON.stringify(given)}\n`);
      return "Paid.";
    },
  }),
};

async function turn(messages, streamed) {
  const options = { model, messages, tools, stopWhen: stepCountIs(5) };
  if (!streamed) {
    const result = await generateText(options);
    return [result.text, result.responseMessages];
  }
  const result = streamText(options);
  let shown = "";
  for await (const piece of result.textStream) shown += piece;
  return [shown, await result.responseMessages];
}

let history = [];
for await (const line of createInterface({ input: process.stdin })) {
  const asked = JSON.parse(line);
  if (asked.begins) history = [];
  history.push({ role: "user", content: asked.text });
  const [shown, said] = await turn(history, asked.streamed);
  history.push(...said);
  console.log(JSON.stringify(shown));
}
