package webdriver

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"changesite/internal/testkit"
)

// quietFirefox turns off the background traffic that geckodriver leaves on, and every way around the proxy.
var quietFirefox = object{
	"app.normandy.enabled":                     false,
	"browser.newtabpage.enabled":               false,
	"browser.region.network.url":               "",
	"browser.safebrowsing.blockedURIs.enabled": false,
	"browser.topsites.contile.enabled":         false,
	"dom.push.connection.enabled":              false,
	"extensions.getAddons.cache.enabled":       false,
	"extensions.systemAddon.update.enabled":    false,
	"media.gmp-manager.updateEnabled":          false,
	"network.captive-portal-service.enabled":   false,
	"network.connectivity-service.enabled":     false,
	"network.dns.disabled":                     true,
	"network.proxy.allow_bypass":               false,
	"network.proxy.failover_direct":            false,
	"network.trr.mode":                         5,
	"services.settings.server":                 "data:,#remote-settings-dummy/v1",
}

// Firefox starts a headless Firefox with an empty profile. It ends with the test.
func Firefox(tb testing.TB) Session {
	tb.Helper()
	options := object{"binary": find(tb, "firefox-esr", "firefox"), "args": []string{"-headless"}, "prefs": quietFirefox}
	// A released Firefox ignores services.settings.server without this variable.
	env := []string{"MOZ_REMOTE_SETTINGS_DEVTOOLS=1"}
	return start(tb, find(tb, "geckodriver"), env, object{"moz:firefoxOptions": options})
}

// WebKit starts WebKitGTK's browser on a display of its own. Both end with the test.
func WebKit(tb testing.TB) Session {
	tb.Helper()
	driver := find(tb, "WebKitWebDriver")
	env := []string{"DISPLAY=" + startDisplay(tb), "GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1"}
	return start(tb, driver, env, object{})
}

func start(tb testing.TB, program string, env []string, capabilities object) Session {
	tb.Helper()
	home, port := tb.TempDir(), freePort(tb)
	capabilities["proxy"] = closedProxy(tb)
	cmd := exec.Command(program, "--host=127.0.0.1", "--port="+port)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "LANG=C.UTF-8", "DBUS_SESSION_BUS_ADDRESS=disabled:"}, env...)
	runUntilCleanup(tb, cmd)

	s := Session{tb: tb, url: "http://127.0.0.1:" + port}
	s.must(retry(func() error { return s.send(http.MethodGet, "/status", nil, nil) }))
	var created struct{ SessionID string }
	s.must(s.send(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &created))
	s.url += "/session/" + created.SessionID
	tb.Cleanup(func() { s.must(s.send(http.MethodDelete, "", nil, nil)) })
	return s
}

// closedProxy returns settings that send all but loopback to a proxy, which passes nothing on.
func closedProxy(tb testing.TB) object {
	tb.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tb.Logf("refused a request for %s", r.Host)
		http.Error(w, "tests reach only loopback", http.StatusForbidden)
	}))
	tb.Cleanup(server.Close)
	address := server.Listener.Addr().String()
	return object{"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": []string{"127.0.0.1"}}
}

// startDisplay returns the name of a new X display, once that is ready.
func startDisplay(tb testing.TB) string {
	tb.Helper()
	cmd := exec.Command(find(tb, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
	out, err := cmd.StdoutPipe()
	if err != nil {
		tb.Fatal(err)
	}
	runUntilCleanup(tb, cmd)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("Xvfb named no display: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// runUntilCleanup shows what a program wrote if the test fails.
func runUntilCleanup(tb testing.TB, cmd *exec.Cmd) {
	tb.Helper()
	var stderr strings.Builder
	cmd.Stderr, cmd.WaitDelay = &stderr, 5*time.Second
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // it may have ended by itself
		timer := time.AfterFunc(cmd.WaitDelay, func() { _ = cmd.Process.Kill() })
		defer timer.Stop()
		_ = cmd.Wait() // it reports the signal
		if tb.Failed() {
			tb.Logf("%s: %s", cmd.Path, &stderr)
		}
	})
}

// freePort is needed because WebKitWebDriver cannot pick a port and tell it.
func freePort(tb testing.TB) string {
	tb.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		tb.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func find(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(tb, "%s is not on PATH", names[0])
	return ""
}
