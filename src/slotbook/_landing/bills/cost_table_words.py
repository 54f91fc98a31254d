"""The console writes the cost table in its user's language. Case, accents, spaces and punctuation are ignored."""

import re
import unicodedata
from functools import lru_cache

# English, Portuguese, Japanese, Spanish, French and German. A name's own spelling needs no entry.
_COLUMNS = {
    "billing_account_name": "Nome da conta de faturamento|請求先アカウント名|Nombre de la cuenta de facturación"
    "|Nom du compte de facturation|Name des Rechnungskontos|Rechnungskontoname",
    "billing_account_id": "ID da conta de faturamento|請求先アカウント ID|ID de la cuenta de facturación"
    "|ID de cuenta de facturación|ID du compte de facturation|ID de compte de facturation|Rechnungskonto-ID",
    "project_name": "Nome do projeto|プロジェクト名|Nombre del proyecto|Nom du projet|Projektname",
    "project_id": "ID do projeto|プロジェクト ID|ID del proyecto|ID de proyecto|ID du projet|Projekt-ID",
    "project_number": "Número do projeto|プロジェクト番号|Número del proyecto|Numéro du projet|Projektnummer",
    "project_hierarchy": "Hierarquia do projeto|プロジェクト階層|Jerarquía del proyecto|Projekthierarchie",
    "service_description": "Descrição do serviço|サービスの説明|Descripción del servicio|Description du service"
    "|Dienstbeschreibung",
    "service_id": "ID do serviço|サービス ID|ID del servicio|ID de servicio|ID du service|Dienst-ID",
    "sku_description": "Descrição da SKU|SKU の説明|Descripción del SKU|Descripción de SKU|Description du SKU"
    "|Description du code SKU|SKU-Beschreibung",
    "sku_id": "ID da SKU|Código SKU|ID del SKU|ID de SKU|ID du SKU",
    "credit_type": "Tipo de crédito|クレジットの種類|Type de crédit|Type d'avoir|Gutschriftstyp|Guthabentyp",
    "credit_name": "Nome do crédito|クレジット名|Nombre del crédito|Nom du crédit|Name der Gutschrift",
    "cost_type": "Tipo de custo|費用のタイプ|Tipo de costo|Tipo de coste|Type de coût|Kostenart|Kostentyp",
    "usage_start_date": "Data de início do uso|使用開始日|Fecha de inicio del uso|Fecha de inicio de uso"
    "|Date de début d'utilisation|Startdatum der Nutzung|Nutzungsbeginn",
    "usage_end_date": "Data de término do uso|使用の終了日|Fecha de finalización del uso|Fecha de finalización de uso"
    "|Date de fin d'utilisation|Enddatum der Nutzung|Nutzungsende",
    "usage_amount": "Quantidade de uso|使用量|Cantidad de uso|Quantité utilisée|Volume d'utilisation|Nutzungsmenge",
    "usage_unit": "Unidade de uso|使用量の単位|Unidad de uso|Unité d'utilisation|Nutzungseinheit",
    "list_cost": "Custo de tabela|Costo de lista|Coût catalogue|Listenkosten",
    "unrounded_cost": "Custo não arredondado|四捨五入前の費用|Costo sin redondear|Coste sin redondear|Coût non arrondi"
    "|Nicht gerundete Kosten|Ungerundete Kosten",
    "cost": "Custo|費用|Costo|Coste|Coût|Kosten",
    "cost_in_micros": "",
    # These two tell other downloads of the console.
    "subtotal": "Unrounded subtotal|小計|Sous-total|Zwischensumme",
    "list_price": "Contract price|Tiered usage start",
}
_FACTS = {
    "invoice_number": "Statement number|Número da fatura|請求書番号|Número de factura|Numéro de facture"
    "|Rechnungsnummer",
    "invoice_date": "Statement date|Issue date|Data da fatura|発行日|Fecha de la factura|Fecha de factura"
    "|Date de la facture|Date de facturation|Rechnungsdatum",
    "invoice_month": "Mês da fatura|請求月|Mes de la factura|Mois de la facture|Rechnungsmonat",
    "billing_account_id": _COLUMNS["billing_account_id"],
    "currency": "Currency code|Moeda|通貨|Moneda|Devise|Währung",
    "currency_exchange_rate": "Exchange rate|Taxa de câmbio monetária|Taxa de câmbio|為替レート|通貨の為替レート"
    "|Tipo de cambio|Tasa de cambio|Taux de change|Wechselkurs|Währungswechselkurs",
    "total_amount_due": "Valor total devido|合計お支払い額|Importe total adeudado|Montant total dû"
    "|Fälliger Gesamtbetrag",
}
_COST_TYPES = {
    "Usage": "Uso|使用量|Utilisation|Nutzung",
    "Tax": "Taxes|Tributo|Imposto|税金|Impuesto|Impuestos|Taxe|Steuer|Steuern",
    "Adjustment": "Ajuste|調整|Ajustement|Anpassung",
    "Rounding Error": "Erro de arredondamento|丸めエラー|Error de redondeo|Erreur d'arrondi|Rundungsfehler",
    "Total": "Grand total|合計|Gesamt|Summe|Gesamtsumme|Gesamtbetrag",
    "Subtotal": "小計|Sous-total|Zwischensumme",
    "Filtered total": "Total filtrado|Total filtré|Gefilterte Summe",
}
# The signs that stand for one currency among those that Google bills in.
CURRENCIES = {
    **{"€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW", "₪": "ILS", "₫": "VND", "₺": "TRY", "฿": "THB"},
    **{"US$": "USD", "R$": "BRL", "A$": "AUD", "CA$": "CAD", "NZ$": "NZD", "HK$": "HKD", "MX$": "MXN", "NT$": "TWD"},
    **{"Rp": "IDR", "RM": "MYR", "zł": "PLN", "Kč": "CZK"},
}
_SIGNED = re.compile(r"(.*?)\s*\(([^()]{1,4})\)", re.S)


def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _index(spellings: dict[str, str]) -> dict[str, str]:
    return {_folded(word): name for name, words in spellings.items() for word in (name, *words.split("|")) if word}


_COLUMN_INDEX, _FACT_INDEX, _COST_TYPE_INDEX = _index(_COLUMNS | _FACTS), _index(_FACTS), _index(_COST_TYPES)


def split_sign(header: str) -> tuple[str, str | None]:
    """`Cost (€)` is `Cost` and `€`."""
    text = unicodedata.normalize("NFKC", header[:200]).strip()
    return (signed[1], signed[2].strip()) if (signed := _SIGNED.fullmatch(text)) else (text, None)


def known_column(header: str) -> str | None:
    return _COLUMN_INDEX.get(_folded(split_sign(header)[0]))


def fact_name(cell: str) -> str | None:
    return _FACT_INDEX.get(_folded(cell[:200]))


@lru_cache(maxsize=1024)
def cost_type(cell: str) -> str:
    return _COST_TYPE_INDEX.get(_folded(cell), cell)
