package browser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/fixture"
)

// WebDriver's codes for keys.
const (
	tabKey    = "\uE004"
	backspace = "\uE003"
	enter     = "\uE007"
	left      = "\uE012"
	up        = "\uE013"
	right     = "\uE014"
	down      = "\uE015"
	deleteKey = "\uE017"
)

// A tab is the browser on one host. Each of its actions waits for the page to settle.
type tab struct {
	*host
	t       *testing.T
	browser driver
	side    *int // how far from the middle the last click landed
}

// open returns a tab on a new host. In Chromium, the test fails on anything in the
// console but a request that failed, or a message with some expected words.
func open(t *testing.T, newHost func(*testing.T) *host, expected ...string) tab {
	browser := borrowBrowser(t)
	b := tab{newHost(t), t, browser, new(4)}
	t.Cleanup(func() {
		_, _ = browser.send(execute, script("sessionStorage.clear()")) // the port may be used again
		b.send(navigate, object{"url": "about:blank"})
		if *browserName != "chromium" {
			return
		}
		for _, entry := range decode[[]struct{ Source, Message string }](b, b.send(readLog, object{"type": "browser"})) {
			isExpected := slices.ContainsFunc(expected, func(words string) bool { return strings.Contains(entry.Message, words) })
			if entry.Source != "network" && !isExpected {
				t.Error("in the console:", entry.Message)
			}
		}
	})
	return b
}

func (b tab) send(c command, parameters object) json.RawMessage {
	b.t.Helper()
	reply, err := b.browser.send(c, parameters)
	fixture.Check(b.t, err)
	return reply
}

func decode[T any](b tab, reply json.RawMessage) (value T) {
	b.t.Helper()
	fixture.Check(b.t, json.Unmarshal(reply, &value))
	return value
}

// script returns an expression for execute. In it, $ and $$ find elements, and arguments holds args.
func script(expression string, args ...any) object {
	const prelude = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)]; return "
	return object{"script": prelude + "(" + expression + ") ?? null", "args": append([]any{}, args...)}
}

func evaluate[T any](b tab, expression string, args ...any) T {
	b.t.Helper()
	return decode[T](b, b.send(execute, script(expression, args...)))
}

// await waits until an expression's text holds want. The page does the looking, for a second at a time.
func (b tab) await(expression, want string) {
	b.t.Helper()
	fixture.Check(b.t, retry(func() error {
		// It may fail while a page loads.
		reply, err := b.browser.send(execute, script(`(async () => {
			for (const began = Date.now(); ; await new Promise((next) => setTimeout(next))) {
				const text = String(`+expression+`);
				if (text.includes(arguments[0]) || Date.now() - began > 1000) return text;
			}
		})()`, want))
		if err == nil && !strings.Contains(decode[string](b, reply), want) {
			page, _ := b.browser.send(execute, script("document.body.innerText"))
			err = fmt.Errorf("%s is %s; want %q. The page reads %.500s", expression, reply, want, page)
		}
		return err
	}))
}

func (b tab) settle() {
	b.t.Helper()
	b.await(`Boolean($("main") && !$("#busy") && document.getAnimations().length === 0)`, "true")
}

// holds checks the page as it is now.
func (b tab) holds(expression string) {
	b.t.Helper()
	if !evaluate[bool](b, "Boolean("+expression+")") {
		b.t.Fatalf("at %s, this is false: %s", evaluate[string](b, "location.search"), expression)
	}
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, "$(arguments[0])?.value || $(arguments[0])?.textContent", selector)
}

func (b tab) shows(selector, want string) {
	b.t.Helper()
	if got := b.text(selector); !strings.Contains(got, want) {
		b.t.Fatalf("%s shows %q; want %q", selector, got, want)
	}
}

func (b tab) at(address string) {
	b.t.Helper()
	if got := evaluate[string](b, "location.search"); got != address {
		b.t.Fatalf("the address is %s; want %s", got, address)
	}
}

func (b tab) parameter(name string) string {
	b.t.Helper()
	return evaluate[string](b, "new URLSearchParams(location.search).get(arguments[0])", name)
}

// enter is visit without the wait.
func (b tab) enter(address string) {
	b.t.Helper()
	b.send(navigate, object{"url": b.url + address})
}

func (b tab) visit(address string) {
	b.t.Helper()
	b.enter(address)
	b.settle()
}

// choices returns what a list offers.
func (b tab) choices(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, `$$(arguments[0] + " option:enabled").map((e) => e.value)`, selector)
}

func (b tab) reload() {
	b.t.Helper()
	b.send(refresh, object{})
	b.settle()
}

// travel is Back or Forward, within the page.
func (b tab) travel(entries int) {
	b.t.Helper()
	evaluate[any](b, `new Promise((done) => { addEventListener("popstate", () => done(null), {once: true}); history.go(arguments[0]); })`, entries)
	b.settle()
}

type point struct{ X, Y int }

// centre brings an element into view if it is not, and returns its middle.
func (b tab) centre(selector string) point {
	b.t.Helper()
	at := evaluate[*point](b, `$$(arguments[0]).map((e) => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
	})[0]`, selector)
	if at == nil {
		b.t.Fatalf("at %s there is no %s", evaluate[string](b, "location.search"), selector)
	}
	return *at
}

func moveTo(p point) object   { return object{"type": "pointerMove", "x": p.X, "y": p.Y, "duration": 0} }
func press(button int) object { return object{"type": "pointerDown", "button": button} }
func lift(button int) object  { return object{"type": "pointerUp", "button": button} }

// point acts with a "mouse" or by "touch", and does not wait.
func (b tab) point(device string, actions ...object) {
	b.t.Helper()
	b.send(perform, object{"actions": []object{{"type": "pointer", "id": device, "parameters": object{"pointerType": device}, "actions": actions}}})
}

// strike is click without the wait. Its pointer lands a little to one side and then
// to the other, so that two in a row are no double click.
func (b tab) strike(selector string) {
	b.t.Helper()
	at := b.centre(selector)
	*b.side = -*b.side
	b.point("mouse", moveTo(point{at.X + *b.side, at.Y}), press(0), lift(0))
}

func (b tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.strike(selector)
		b.settle()
	}
}

// doubleClick lets the page answer the first click before the second, which is the hard
// case. That may take longer than a driver counts as double, so the second is scripted.
func (b tab) doubleClick(selector string) {
	b.t.Helper()
	at := b.centre(selector)
	b.click(selector)
	evaluate[any](b, `document.elementFromPoint(...arguments).dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 2}))`, at.X, at.Y)
	b.settle()
}

func (b tab) keys(text string) {
	b.t.Helper()
	b.strikeKeys(text)
	b.settle()
}

// strikeKeys is keys without the wait.
func (b tab) strikeKeys(text string) {
	b.t.Helper()
	var actions []object
	for _, key := range text {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	b.send(perform, object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// retype replaces what a box holds, by the keyboard.
func (b tab) retype(selector, text string) {
	b.t.Helper()
	evaluate[any](b, "($(arguments[0]).focus(), $(arguments[0]).select())", selector)
	b.keys(text)
}

// set gives a list or a box a value at once, as choosing or pasting does.
func (b tab) set(selector, value string) {
	b.t.Helper()
	evaluate[any](b, `["input", "change"].forEach((type) => Object.assign($(arguments[0]), {value: arguments[1]}).dispatchEvent(new Event(type)))`, selector, value)
	b.settle()
}

func (b tab) paste(text string) {
	b.t.Helper()
	b.click("#to-own")
	b.set("#pasted", text)
	b.click("#load")
}

func (b tab) devTools(method string, parameters object) json.RawMessage {
	b.t.Helper()
	return b.send(devTools, object{"cmd": method, "params": parameters})
}

// emulate sets the window's size and the colour scheme until the test ends.
func (b tab) emulate(width, height int, scheme string) {
	b.devTools("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 700})
	b.devTools("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
	b.t.Cleanup(func() {
		b.devTools("Emulation.clearDeviceMetricsOverride", object{})
		b.devTools("Emulation.setEmulatedMedia", object{})
	})
}

func arrow(move string) string { return fmt.Sprintf("#board [data-move=%q]", move) }
func piece(label int) string   { return fmt.Sprintf(`[data-piece="%d"]`, label) }

func cell(row, column int) string {
	return fmt.Sprintf(`#editor [aria-label^="row %d, column %d"]`, row, column)
}
