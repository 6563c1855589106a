import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./phone";
import { TOURS } from "./tour";

/** Whatever is too small to tap, breaks its one word, or sticks out of a screen that should not scroll. */
function misfits(): string[] {
  const controls = [...document.querySelectorAll("button, input, select, summary, a:not(p a)")];
  const small = controls.filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return control.checkVisibility() && Math.min(width, height) < 43.5;
  });
  const broken = controls.filter((control) => {
    const text = new Range();
    text.selectNodeContents(control);
    const isOneWord = control.childElementCount === 0 && /^\p{L}+$/u.test(control.textContent);
    return isOneWord && text.getClientRects().length > 1;
  });
  const frames = [...document.querySelectorAll("html, main, .felt, .scoreboard")];
  const wide = frames.filter((frame) => frame.scrollWidth > frame.clientWidth);
  const tall = frames.filter(
    (frame) => !frame.matches(".page") && frame.scrollHeight > frame.clientHeight,
  );
  return [...small, ...broken, ...wide, ...tall].map((element) => element.outerHTML.slice(0, 100));
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const [place, tour] of Object.entries(TOURS)) {
    test(`every ${place} screen fits a small phone and passes axe, in ${colorScheme} colours`, async ({
      phone,
      page,
    }) => {
      await page.emulateMedia({ colorScheme });
      await tour(phone, async (screen) => {
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect
          .soft(
            violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
            screen,
          )
          .toEqual([]);
        expect.soft(await page.evaluate(misfits), screen).toEqual([]);
      });
    });
  }
}
