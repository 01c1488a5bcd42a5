package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/// Real JupyterLab, started as a user would, in headless Chromium.
@Timeout(300)
class BrowserIT {
  private static final Pattern RATE = Pattern.compile("Measured rate\\s*([0-9.]+)%");

  @TempDir Path folder;

  @Test
  void theTourRunsAndASliderChangesTheRateEvenAfterAReload() throws Exception {
    var driver = Checkout.run(folder, "type -P chromedriver");
    Assumptions.assumeTrue(driver.status() == 0, "chromedriver is not on the PATH");
    Files.copy(Checkout.ROOT.resolve("notebooks/00-tour.ipynb"), folder.resolve("tour.ipynb"));
    var log = folder.resolve("lab.log");
    var lab =
        Checkout.shell(
                folder,
                "export BITSIEVE_SCALE=0.001 HOME=$PWD; exec \"$ROOT/bitsieve\" lab --no-browser --expose-app-in-browser --ServerApp.root_dir=. --port "
                    + Checkout.freePort()
                    + " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate --LabApp.news_url=None --LabApp.extension_manager=readonly")
            .redirectOutput(log.toFile())
            .start();
    var browser = openBrowser(driver.output().strip());
    try {
      var address = Pattern.compile("http://127.0.0.1:\\d+/lab\\?token=\\w{20,}");
      Checkout.await(() -> !lab.isAlive() || address.matcher(Files.readString(log)).find());
      var url = address.matcher(Files.readString(log));
      assertThat(url.find()).as(Files.readString(log)).isTrue();
      browser.get(url.group().replace("/lab?", "/lab/tree/tour.ipynb?"));
      await(
          () ->
              script(
                      browser,
                      "return jupyterapp.shell.currentWidget.sessionContext.session.kernel.status")
                  .equals("idle"));
      assertThat(script(browser, "return jupyterapp.commands.execute('notebook:run-all-cells')"))
          .isEqualTo("true");
      double before = moveSlider(browser, 60);
      script(browser, "return jupyterapp.commands.execute('docmanager:save').then(() => 0)");
      browser.navigate().refresh();
      assertThat(moveSlider(browser, -60))
          .as("the rate with a larger k, remembered")
          .isNotEqualTo(before);
    } finally {
      browser.quit();
      lab.toHandle().destroy();
      lab.waitFor();
    }
  }

  private ChromeDriver openBrowser(String driver) {
    var options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--window-size=1200,6000",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("browser"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    var browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(new File(driver)).build(),
            options);
    browser.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
    return browser;
  }

  /// Drags the slider for k, waits for the rate to change, and returns the rate from before.
  private static double moveSlider(ChromeDriver browser, int pixels) throws Exception {
    var handle =
        By.xpath(
            "//div[contains(@class,'widget-slider')][label[text()='k']]//div[contains(@class,'noUi-handle')]");
    await(() -> browser.findElement(handle).isEnabled() && rate(browser) > 0);
    double before = rate(browser);
    browser.executeScript(
        "arguments[0].scrollIntoView({block: 'center'})", browser.findElement(handle));
    new Actions(browser).dragAndDropBy(browser.findElement(handle), pixels, 0).perform();
    await(() -> rate(browser) != before);
    return before;
  }

  private static double rate(ChromeDriver browser) {
    var shown =
        RATE.matcher(
            script(
                browser,
                "return [...document.querySelectorAll('.widget-html-content')].map(e => e.textContent).join()"));
    return shown.find() ? Double.parseDouble(shown.group(1)) : 0;
  }

  private static String script(ChromeDriver browser, String code) {
    return String.valueOf(browser.executeScript(code));
  }

  private static void await(BooleanSupplier condition) throws Exception {
    Checkout.await(
        () -> {
          try {
            return condition.getAsBoolean();
          } catch (WebDriverException stillLoading) {
            return false;
          }
        });
  }
}
