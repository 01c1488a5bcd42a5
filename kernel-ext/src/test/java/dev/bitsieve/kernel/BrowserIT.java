package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/// What is on the screen is what is kept.
@Timeout(300)
class BrowserIT {
  private static final String PICTURES = ".widget-html-content";

  @TempDir static Path folder;
  private static Lab lab;

  @BeforeAll
  static void start() throws Exception {
    var driver = Checkout.run(folder, "type -P chromedriver");
    Assumptions.assumeTrue(driver.status() == 0, "chromedriver is not on the PATH");
    lab = new Lab(folder, driver.output().strip());
  }

  @AfterAll
  static void stop() throws Exception {
    if (lab != null) {
      lab.close();
    }
  }

  @Test
  void slidersOfAPartlyRunNotebookSurviveAReloadAndTheirPictureARestart() throws Exception {
    var tour =
        Files.copy(Checkout.ROOT.resolve("notebooks/00-tour.ipynb"), folder.resolve("tour.ipynb"));
    lab.open("tour.ipynb");
    lab.script(
        "notebook.content.activeCellIndex = 1 + [...notebook.model.cells].findIndex(cell => cell.sharedModel.source.includes('exploreBloom'))");
    lab.command("notebook:run-all-above");
    awaitText(PICTURES, "m = 256, k = 3, n = 30");
    control("m", "input").sendKeys(Keys.chord(Keys.CONTROL, "a"), "2,000");
    control("n", "div[contains(@class,'noUi-handle')]").sendKeys(Keys.ARROW_RIGHT);
    awaitText(PICTURES, "m = 2,000, k = 3, n = 31");
    lab.command("docmanager:save");

    lab.reload();
    awaitText(PICTURES, "m = 2,000, k = 3, n = 31");
    var handle = control("k", "div[contains(@class,'noUi-handle')]");
    new Actions(lab.browser).dragAndDropBy(handle, 300, 0).perform();
    awaitText(PICTURES, "m = 2,000, k = 20, n = 31");
    lab.await(
        () -> lab.script("return notebook.model.toString().includes('k = 20')").equals("true"));
    lab.command("docmanager:save");
    assertThat(tour).content().contains("m = 2,000, k = 20, n = 31");

    lab.script("return notebook.sessionContext.restartKernel()");
    lab.reload();
    awaitText(".jp-RenderedHTML", "m = 2,000, k = 20, n = 31");
    assertThat(lab.text(".jp-OutputArea")).doesNotContain("model not found");
  }

  @Test
  void textStaysTextAndTheDefaultExportIsWhole() throws Exception {
    Files.writeString(
        folder.resolve("prices.ipynb"),
        """
        {"nbformat": 4, "nbformat_minor": 4,
         "metadata": {"kernelspec": {"name": "bitsieve", "display_name": "bitsieve"}}, "cells": [
          {"cell_type": "markdown", "metadata": {}, "source": "# Rates\\n$e^{-kn/m}$ <img src=x onerror=alert(1)>"},
          {"cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source":
           "show(Bitmap.ofSize(100)); table(\\"price\\", List.of(List.of(\\"$5 to $9\\")))"}]}\
        """);
    lab.open("prices.ipynb");
    lab.command("notebook:run-all-cells");
    awaitText(".jp-OutputArea td", "$5 to $9");
    lab.await(() -> !lab.browser.findElements(By.cssSelector("mjx-container")).isEmpty());
    assertThat(lab.browser.findElements(By.cssSelector(".jp-OutputArea mjx-container"))).isEmpty();

    lab.script("jupyterapp.commands.execute('notebook:export-to-format', {format: 'html'})");
    var accept = By.cssSelector(".jp-Dialog .jp-mod-accept");
    lab.await(() -> lab.browser.findElement(accept).isEnabled());
    lab.browser.findElement(accept).click();
    var export = folder.resolve("prices.html");
    lab.await(() -> Files.exists(export));
    lab.browser.get(export.toUri().toString());
    assertThat(lab.text("h1")).startsWith("Rates");
    assertThat(lab.text("math msup")).isEqualTo("e−kn/m");
    assertThat(lab.text(".tex2jax_ignore td")).isEqualTo("$5 to $9");
    assertThat(lab.script("return document.querySelector('.jp-OutputArea img').naturalWidth > 500"))
        .isEqualTo("true");
    assertThat(export).content().doesNotContain("onerror", "&lt;div");
  }

  private static WebElement control(String name, String part) {
    var control =
        lab.browser.findElement(
            By.xpath("//div[div[label[text()='" + name + "']]][contains(@class,'hbox')]//" + part));
    lab.browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", control);
    return control;
  }

  private static void awaitText(String selector, String text) throws Exception {
    lab.await(() -> lab.text(selector).contains(text));
  }
}
