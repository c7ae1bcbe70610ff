# ruff: noqa: E501  (headers are as wide as agencies write them)
"""Layouts modelled on those of agencies whose files the project does not have. The figures are made up."""

from datetime import date, datetime

import pytest

F, H, T = "fires", "hectares", "total"
ACRE = 0.40468564224
MESES = [
    "Enero",
    "Febrero",
    "Marzo",
    "Abril",
    "Mayo",
    "Junio",
    "Julio",
    "Agosto",
    "Septiembre",
    "Octubre",
    "Noviembre",
    "Diciembre",
]
JULY_ON = ["Jul", "Aug", "Sep", "Oct", "Nov", "Dec", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]
ONE_TO_TWELVE = ",".join(map(str, range(1, 13)))

LAYOUTS = {
    "portugal: annual with vegetation": (
        """
        Número de incêndios rurais e correspondente extensão de área ardida em Portugal Continental
        Anos;Incêndios rurais (n.º);Área ardida (ha);;;
        ;;Povoamentos;Matos;Agrícola;Total
        2016;16 104;77 491;84 031;6 290;167 812
        2017;21 006;329 514;170 585;39 822;539 921
        Média 2016-2017;18 555;203 502;127 308;23 056;353 866
        Fonte: SGIF
        """,
        {(T, F, 2016, 0): 16104, (T, H, 2017, 0): 539921},
    ),
    "portugal: records": (
        """
        Codigo_SGIF;Ano;Mes;Dia;Hora;AreaPov_ha;AreaMato_ha;AreaAgric_ha;AreaTotal_ha;DataHoraAlerta;DataHora_Extincao;Distrito;Concelho
        DM1;2020;1;15;14;1,5;0,5;0;2;15/01/2020 14:10;16/01/2020 10:00;Braga;Fafe
        DM2;2020;8;2;9;0;0,25;0;0,25;02/08/2020 09:00;02/08/2020 11:00;Viseu;Lamego
        DM3;2020;12;31;23;3;0;1;4;31/12/2020 23:00;01/01/2021 02:00;Braga;Amares
        """,
        {(T, F, 2020, 0): 3, ("Braga", H, 2020, 0): 6, (T, H, 2020, 8): 0.25, ("Viseu", F, 2020, 1): 0},
    ),
    "brazil: months across, dashes for months to come": (
        """
        Focos ativos por mês
        Ano,Janeiro,Fevereiro,Março,Abril,Maio,Junho,Julho,Agosto,Setembro,Outubro,Novembro,Dezembro,Total
        2022,1,2,3,4,5,6,7,8,9,10,11,12,78
        2023,2,2,3,4,5,6,7,8,9,10,11,12,79
        2024,5,6,7,-,-,-,-,-,-,-,-,-,18
        Máximo*,5,6,7,4,5,6,7,8,9,10,11,12,79
        Média*,3,3,4,4,5,6,7,8,9,10,11,12,78
        """,
        {(T, F, 2023, 0): 79, (T, F, 2024, 3): 7, (T, F, 2024, 4): None},
    ),
    "brazil: states across, one called Acre": (
        """
        Número de focos por estado
        Ano;Acre;Amazonas;Mato Grosso;Pará
        2020;10;20;30;40
        2021;11;21;31;41
        """,
        {("Acre", F, 2020, 0): 10, ("Mato Grosso", F, 2021, 0): 31, (T, F, 2021, 0): 104},
    ),
    "spain: small fires beside the total": (
        """
        Año;Conatos (<1 ha);Incendios (>=1 ha);Total siniestros;Superficie arbolada (ha);Superficie desarbolada (ha);Superficie forestal total (ha)
        2014;6.610;3.196;9.806;8.283,80;40.434,03;48.717,83
        2015;7.685;4.125;11.810;32.877,09;76.905,76;109.782,85
        """,
        {(T, F, 2014, 0): 9806, (T, H, 2015, 0): 109782.85},
    ),
    "spain: a row for each measure": (
        """
        ;2019;2020;2021
        Número de incendios;10883;7745;8780
        Superficie quemada (ha);83963,5;65923;87880
        Grandes incendios;14;19;22
        % superficie afectada;0,3;0,2;0,3
        """,
        {(T, F, 2020, 0): 7745, (T, H, 2019, 0): 83963.5},
    ),
    "france: records in square metres": (
        """
        Année;Numéro;Département;Code INSEE;Nom de la commune;Date de première alerte;Surface parcourue (m2);Surface forêt (m2);Nature
        2021;11;2A;2A004;Ajaccio;2021-03-01 10:00:00;20000;5000;Malveillance
        2021;12;06;06088;Nice;2021-12-02 10:00:00;5000;5000;Accidentelle
        2021;13;06;06088;Nice;2021-12-02 11:00:00;100;;
        """,
        {(T, F, 2021, 0): 3, ("06", H, 2021, 0): 0.51, (T, H, 2021, 3): 2},
    ),
    "europe: countries across by code": (
        """
        Burnt area (ha)
        Year,PRT,ESP,FRA,ITA,MAR
        2020,67170,65923,10722,55656,5569
        2021,28360,87880,15114,151964,3064
        """,
        {("ESP", H, 2021, 0): 87880, ("MAR", H, 2020, 0): 5569, (T, H, 2020, 0): 205040},
    ),
    "europe: two countries, a sheet for each measure": (
        {
            "Number of fires": [["Year", "Portugal", "Spain"], [2020, 9619, 7745], [2021, 8186, 8780]],
            "Burnt area (ha)": [["Year", "Portugal", "Spain"], [2020, 67170, 65923], [2021, 28360, 87880]],
        },
        {("Spain", F, 2020, 0): 7745, (T, H, 2021, 0): 116240},
    ),
    "argentina: provinces down, years over measures": (
        """
        Provincia,2019,,2020,
        ,Cantidad de incendios,Superficie (ha),Cantidad de incendios,Superficie (ha)
        Córdoba,10,100.5,20,200.5
        Chubut,1,7,2,9
        Total país,11,107.5,22,209.5
        """,
        {("Córdoba", H, 2020, 0): 200.5, (T, F, 2019, 0): 11},
    ),
    "argentina: snake case": (
        """
        incendio_anio;incendio_provincia;incendio_total_numero;incendio_negligencia_numero;incendio_intencional_numero
        1993;Buenos Aires;5;2;3
        1993;Chaco;7;0;1
        1994;Buenos Aires;6;2;3
        1994;Chaco;9;0;1
        """,
        {("Chaco", F, 1994, 0): 9, (T, F, 1993, 0): 12},
    ),
    "australia: seasons of two years, thousands of hectares": (
        """
        Fire season,Number of bushfires,Area burnt ('000 ha)
        2018–19,"9,500",288.5
        2019–20,"11,774",5520
        """,
        {(T, F, 2020, 0): 11774, (T, H, 2019, 0): 288500},
    ),
    "australia: months from July": (
        f"Number of fires\nSeason,{','.join(JULY_ON)}\n2018/19,{ONE_TO_TWELVE}\n2019/20,{ONE_TO_TWELVE}\n",
        {(T, F, 2019, 7): 1, (T, F, 2020, 6): 12, (T, F, 2020, 0): 78},
    ),
    "mexico: numbered months across": (
        f"Superficie afectada en hectáreas\nAño,{ONE_TO_TWELVE}\n2020,{'5,' * 11}6\n2021,{'7,' * 11}8\n",
        {(T, H, 2020, 12): 6, (T, H, 2021, 0): 85},
    ),
    "usa: records with month first": (
        """
        FIRE_ID,FIRE_NAME,FIRE_YEAR,DISCOVERY_DATE,CONT_DATE,FIRE_NUMBER,GIS_ACRES,STATE,CAUSE
        1,Oak,2005,2/2/2005,2/3/2005,17,10,CA,Human
        2,Elm,2005,5/13/2005,6/1/2005,18,2.5,OR,Lightning
        3,Ash,2005,12/1/2005,12/2/2005,19,100,CA,Human
        """,
        {(T, F, 2005, 5): 1, ("CA", H, 2005, 0): 110 * ACRE},
    ),
    "usa: costs beside the figures": (
        """
        Year,Fires,Acres,Forest Service,DOI Agencies,Total
        2020,"58,950","10,122,336","$1,764,000,000","$510,000,000","$2,274,000,000"
        2019,"50,477","4,664,364","$1,150,000,000","$440,000,000","$1,590,000,000"
        """,
        {(T, F, 2019, 0): 50477, (T, H, 2020, 0): 10122336 * ACRE},
    ),
    "records with a year and no date": (
        "year,size_ha\n" + "".join(f"{2020 + at % 2},{at + 0.5}\n" for at in range(8)),
        {(T, F, 2020, 0): 4, (T, H, 2021, 0): 18},
    ),
    "a day a row": (
        "date,fires,hectares\n2021-01-01,2,5\n2021-01-02,3,5\n2021-02-11,4,1\n",
        {(T, F, 2021, 1): 5, (T, H, 2021, 2): 1},
    ),
    "several reports a day": (
        "date,fires,ha\n" + "".join(f"2021-01-{at // 4 + 1:02d} {at % 4:02d}:00,2,{at}\n" for at in range(20)),
        {(T, F, 2021, 1): 40, (T, H, 2021, 1): 190},
    ),
    "bilingual header and km²": (
        "Year / Année,Fires / Feux,Area burned / Superficie brûlée (km²)\n2020,5,2.5\n2021,6,3\n",
        {(T, F, 2021, 0): 6, (T, H, 2020, 0): 250},
    ),
    "a column of measures and one of units": (
        """
        REF_DATE,GEO,Statistics,UOM,VALUE
        2020,Yukon,Number of fires,Number,4
        2020,Yukon,Area burned,Acres,100
        2020,Ontario,Number of fires,Number,6
        2020,Ontario,Area burned,Acres,50
        """,
        {(T, F, 2020, 0): 10, ("Yukon", H, 2020, 0): 100 * ACRE},
    ),
    "the year written once for its months": (
        "Año;Mes;Incendios\n"
        + "".join(f"{year if mes == 'Enero' else ''};{mes};2\n" for year in (2020, 2021) for mes in MESES),
        {(T, F, 2021, 0): 24, (T, F, 2020, 12): 2},
    ),
    "tables side by side": (
        "Year,Fires,,Year,Hectares\n2020,5,,2019,10\n2021,6,,2020,20\n,,,2021,30\n",
        {(T, F, 2020, 0): 5, (T, H, 2019, 0): 10, (T, H, 2021, 0): 30},
    ),
    "a table under another, for each measure": (
        """
        Nombre de feux
        Région;2020;2021;2022
        Corse;1;2;3
        Occitanie;4;5;6

        Surface brûlée (ha)
        Région;2020;2021;2022
        Corse;10;20;30
        Occitanie;40;50;60,5
        """,
        {("Corse", F, 2021, 0): 2, (T, H, 2022, 0): 90.5},
    ),
    "sections of one table, for each measure": (
        """
        Region,2020,2021,2022
        Number of fires,,,
        North,1,2,3
        South,4,5,6
        Area burned (ha),,,
        North,10,20,30
        South,40,50,60
        """,
        {("North", F, 2021, 0): 2, (T, H, 2022, 0): 90},
    ),
    "sections of one table, for each year": (
        "Distrito,Incêndios,Área (ha)\n2020,,\nBraga,1,10\nFaro,2,20\n2021,,\nBraga,3,30\nFaro,4,40\n",
        {("Faro", F, 2020, 0): 2, (T, H, 2021, 0): 70},
    ),
    "a sheet for each region": (
        {name: [["Año", "Incendios"], [2020, n], [2021, n + 1]] for name, n in [("Galicia", 5), ("Asturias", 8)]},
        {("Galicia", F, 2021, 0): 6, (T, F, 2020, 0): 13},
    ),
    "a sheet for each year": (
        {
            str(y): [["Distrito", "Nº ocorrências"], ["Braga", y - 2000], ["Faro", 2], ["Total", y - 1998]]
            for y in (2020, 2021)
        },
        {("Braga", F, 2021, 0): 21, (T, F, 2020, 0): 22},
    ),
    "a sheet of records for each year": (
        {
            str(y): [
                ["Fecha", "Hectáreas"],
                [datetime(y, 1, 5, 10), 1.5],
                [datetime(y, 12, 9), 2],
                [datetime(y, 12, 9), 2],
            ]
            for y in (2020, 2021)
        },
        {(T, F, 2021, 0): 3, (T, H, 2020, 0): 5.5},
    ),
    "months as dates in a workbook": (
        {"Sheet1": [["Month", "Fires"], *([date(2020, month, 1), month] for month in range(1, 13))]},
        {(T, F, 2020, 0): 78},
    ),
    "years as their last day": ("date,fires\n2019-12-31,5\n2020-12-31,6\n2021-12-31,7\n", {(T, F, 2020, 0): 6}),
    "months that look like seasons": (
        "mes,incendios\n" + "".join(f"2010-{month:02d},{month}\n" for month in range(1, 13)),
        {(T, F, 2010, 11): 11, (T, F, 2010, 0): 78},
    ),
    "seasons that look like months": ("t,incendios\n2009-10,4\n2010-11,5\n2011-12,6\n", {(T, F, 2011, 0): 5}),
    "counts that look like years": ("year,fires,ha\n2010,2011,2012\n2011,1999,2000\n", {(T, F, 2010, 0): 2011}),
    "causes with their total": (
        "Year,Human,Lightning,Unknown,Total fires\n2020,5,3,1,9\n2021,6,1,0,7\n",
        {(T, F, 2020, 0): 9, ("Human", F, 2020, 0): None},
    ),
    "a column of causes with total rows": (
        "year,cause,fires\n2020,Human,5\n2020,Lightning,3\n2020,Total,8\n2021,Human,1\n2021,Total,1\n",
        {(T, F, 2020, 0): 8, (T, F, 2021, 0): 1},
    ),
    "years in the headers": (
        "comarca,fires_2020,fires_2021,ha_2020,ha_2021\nBages,1,2,10,20\nOsona,3,4,30,40\n",
        {("Osona", H, 2020, 0): 30, (T, F, 2021, 0): 6},
    ),
    "a country among its provinces": (
        "Year,Jurisdiction,Fires\n2020,Yukon,4\n2020,Ontario,6\n2020,Canada,10\n",
        {(T, F, 2020, 0): 10, ("Canada", F, 2020, 0): None},
    ),
    "a world among its countries": (
        "Entity,Code,Year,Annual number of fires\nPeru,PER,2020,4\nBolivia,BOL,2020,6\nWorld,,2020,95\n",
        {(T, F, 2020, 0): 95, ("Peru", F, 2020, 0): 4},
    ),
    "columns lined up with spaces": (
        "Region      Year  Number of fires\nLa Pampa    2020  4\nChaco       2020  6\n",
        {("La Pampa", F, 2020, 0): 4},
    ),
    "pandas' own row numbers": (",year,fires\n0,2020,5\n1,2021,6\n", {(T, F, 2021, 0): 6}),
    "no header": ("2019,4\n2020,5\n2021,6\n", {(T, "value", 2019, 0): 4}),
    "any name": ("year,y\n2020,5\n2021,6.5\n", {(T, "value", 2021, 0): 6.5}),
    "areas that did not burn": (
        "Year,Fires,Fires 200+ ha,Country area (km2),Forest area (ha),Area burnt (ha)\n2020,5,1,9000,70000,10\n",
        {(T, F, 2020, 0): 5, (T, H, 2020, 0): 10},
    ),
    "regions by letter": ("Year,Region A,Region B\n2020,1,2\n", {(T, "value", 2020, 0): 3}),
    "no unit": ("year,area\n2020,5\n2021,6.5\n", {(T, "area", 2021, 0): 6.5}),
    "footnote marks": ("Año,Incendios\n2020,5\n2021*,6*\n* Cifras provisionales\n", {(T, F, 2021, 0): 6}),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name, read, values):
    content, expected = LAYOUTS[name]
    found = values(read(content))
    assert {key: found.get(key) for key in expected} == pytest.approx(expected)
