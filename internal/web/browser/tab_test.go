// Package browser tests the explorer in headless Chromium.
package browser

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/web"
)

type step = chromedp.Action[chromedp.Void]

type tab struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{os.Getenv("EXITGRID_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const absent = "no Chromium was found on PATH or in $EXITGRID_BROWSER, so the explorer is not tested"
	if os.Getenv("EXITGRID_REQUIRE_BROWSER") != "" {
		t.Fatal(absent)
	}
	t.Skip(absent)
	return ""
}

// open shows a page of a new server. The test fails on anything in the console.
func open(t *testing.T, page string) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.WindowSize(1200, 1300),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	tables := database.Find(fixture.Build(t), nil)
	t.Cleanup(tables.Close)
	server := httptest.NewServer(web.NewServer(tables).Handler())
	t.Cleanup(server.Close)

	ctx, giveUp := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(giveUp)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(closeBrowser)
	ctx, _ = chromedp.NewContext(ctx)
	b := tab{t, ctx, server.URL}

	// Messages come in order, so after this one there are no more.
	const last = "the test is over"
	messages := chromedp.Console(ctx)
	t.Cleanup(func() {
		b.value(fmt.Sprintf("String(console.log(%q))", last))
		for message, err := range messages {
			if err != nil || message.Text == last {
				fixture.Check(t, err)
				return
			}
			t.Error("in the console:", message)
		}
	})
	b.visit(page)
	return b
}

func (b tab) do(steps ...step) {
	b.t.Helper()
	fixture.Check(b.t, chromedp.Do(b.ctx, steps...))
}

func (b tab) visit(page string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site+page), chromedp.WaitVisible(chromedp.CSS("#gallery button")))
}

func (b tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.do(chromedp.Click(chromedp.CSS(selector)))
	}
}

func (b tab) value(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	fixture.Check(b.t, err)
	return value
}

// choose picks from a list, as a user would.
func (b tab) choose(id, choice string) {
	b.value(fmt.Sprintf("(list => (list.value = %q, list.dispatchEvent(new Event('change'))))(document.getElementById(%q))", choice, id))
}

func (b tab) await(expression, want string) {
	b.t.Helper()
	var got string
	defer func() {
		if !strings.Contains(got, want) {
			b.t.Logf("%s is %q", expression, got)
		}
	}()
	fixture.Eventually(b.t, "it holds "+want, func() bool {
		got = b.value(expression)
		return strings.Contains(got, want)
	})
}

func (b tab) shows(selector, want string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.textContent", selector), want)
}

// at waits for a position, and for its pieces to stop sliding.
func (b tab) at(position string) {
	b.t.Helper()
	b.await("location.search + '.'", "?p="+position+".")
	b.await("document.getAnimations().length === 0", "true")
}
